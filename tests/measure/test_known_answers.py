"""What `snowrv check` catches that a run on Spike would not."""

import json

from common import edit, snowrv, succeeds

# Right if vl is min(AVL, VLMAX), but it goes on by VLMAX whatever vl was.
COPY = """#include <riscv_vector.h>
void copy(const uint8_t* key, const uint8_t* iv, const uint8_t* in, uint8_t* out, size_t bytes) {
  for (size_t at = 0, vl; at < bytes; at += __riscv_vsetvlmax_e8m1()) {
    vl = __riscv_vsetvl_e8m1(bytes - at);
    __riscv_vse8(out + at, __riscv_vle8_v_u8m1(in + at, vl), vl);
  }
}
"""


def test_a_kernel_that_takes_vl_to_be_the_most_that_fits(own):
    (own / "kernels/copy.c").write_text(COPY)
    (own / "kernels/copy.py").write_text("def reference(key, iv, message):\n    return message\n")
    with (own / "kernels/kernels.toml").open("a") as file:
        file.write('[algorithms.copy]\nsources.rvv = ["copy.c"]\n')
        file.write('interface = { function = "copy", key_bytes = 0, reference = "copy.py" }\n')
    cases = [{"input": "12" * size, "output": "12" * size} for size in (64, 40)]
    (own / "copy.json").write_text(json.dumps({"algorithm": "copy", "cases": cases}))
    done = snowrv("check", "copy.json")
    assert (done.returncode, "1 of 2 cases passed" in done.stdout) == (1, True), done.stderr
    assert "with vl = ceil(AVL / 2)): copy: output differs from byte 20" in done.stdout
    edit(own / "kernels/copy.c", "at += __riscv_vsetvlmax_e8m1()", "at += vl")
    succeeds("check", "copy.json")
