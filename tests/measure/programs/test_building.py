"""That a program builds as it would by hand, and is built again whenever that would differ."""

import subprocess
from pathlib import Path

import pytest
from common import repeated, succeeds
from whole_programs import GCC, source, timed

PRINTS = '#include <stdio.h>\n#include "value.h"\nint main(void) { printf("%d", VALUE); }'
VECTORS = """
#include <riscv_snow.h>
#include <riscv_vector.h>
unsigned words[4] = {1, 2, 3, 4};
int main(void) {
  const vuint32m1_t v = __riscv_vle32_v_u32m1(words, 4);
  const vuint8m1_t bytes = __riscv_vreinterpret_v_u32m1_u8m1(__riscv_vadd_vv_u32m1(v, v, 4));
  __riscv_vse8_v_u8m1((unsigned char*)words, bytes, 16);
  // The last intrinsics that clang numbers are the first to go wrong.
#ifdef __riscv_zvksh
  __riscv_vsm3c_vi_u32m2(__riscv_vid_v_u32m2(8), __riscv_vid_v_u32m2(8), 1, 8);
#endif
  return words[3] != 8;
}
"""


def value(number, name):
    return source(f"#define VALUE {number}\n", name)


def retarget(link, target):
    Path(link).unlink(missing_ok=True)
    Path(link).symlink_to(target)


@pytest.mark.parametrize("compiler", ["clang", "gcc"])
def test_it_is_built_from_what_the_compiler_would_read_now(compiler):
    def printed():
        return timed("a program.c", "-Iearly", "-Ilate", f"--compiler={compiler}")["stdout"]

    source(PRINTS), value(1, "one/value.h"), value(2, "two/value.h"), Path("early").mkdir()
    retarget("late", "one")
    assert printed() == "1"
    retarget("late", "two")
    assert printed() == "2"
    value(3, "early/value.h")
    assert printed() == "3"
    retarget("value.h", "one/value.h")
    assert printed() == "1"


def test_an_included_binary_that_is_retargeted():
    body = '.globl main\nmain: lbu a0, data; ret\n.data\ndata: .incbin "blob"'
    for name in "AB":
        retarget("blob", source(name, name))
        timed(source(body, "a.S"), f"--exit-code={ord(name)}")


def test_a_kernel_too(own):
    for kernel in own.glob("kernels/**/*.c"):
        kernel.write_text('#include "check.h"\n' + kernel.read_text())
    source("", "elsewhere/good.h"), source("#error retargeted", "elsewhere/bad.h")
    Path("include").mkdir(), retarget("include/check.h", "../elsewhere/good.h")
    run = ("run", "speck", "--impl=xspeck", "--compiler=clang -Iinclude")
    succeeds(*run)
    retarget("include/check.h", "../elsewhere/bad.h")
    with pytest.raises(AssertionError, match="retargeted"):
        succeeds(*run)


@pytest.mark.parametrize("compiler", ["clang", "gcc"])
def test_relative_paths_in_any_flag(compiler):
    value(4, "my/forced.h"), source("", "my/value.h")
    subprocess.run([GCC, "-c", source("int six(void) { return 6; }", "six.c")], check=True)
    subprocess.run([GCC.replace("gcc", "ar"), "rc", "my/libsix.a", "six.o"], check=True)
    program = source("int six(void);\n" + PRINTS.replace("VALUE", "VALUE + six()"))
    flags = "-include my/forced.h -iquote my -Lmy -lsix -lm -std=c99"
    assert timed(program, f"--compiler={compiler} {flags}")["stdout"] == "10"


def test_c_and_cpp_together_each_with_its_standard():
    first = source("int new(void) { return __STDC_VERSION__ == 199901; }", "a.c")
    second = source(
        'int made() asm("new"); int main() { return made() != (__cplusplus > 202000); }', "b.cpp"
    )
    timed(first, second, "--core=cv32e40x", "--compiler=clang -std=c99 -std=c++20")


@pytest.mark.parametrize("core", ["inorder", "x60", repeated("sdr"), repeated("x280")])
def test_vector_intrinsics_and_our_header(core):
    assert timed(source(VECTORS), f"--core={core}")["mix"]["vector.alu"] == 1


def test_a_build_does_not_depend_on_the_day_or_the_folder():
    text = '#include <stdio.h>\nint main(void) { puts(__DATE__ " " __TIME__ " " __FILE__); }'
    assert timed(source(text))["stdout"] == "Jan  1 1970 00:00:00 a program.c\n"
