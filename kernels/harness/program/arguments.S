// picolibc's start-up code would split a command line at its spaces. It is told that there is none,
// and its call of main comes here, to get the arguments that lie above the stack.
#include "common/xlen.h"

    .section .harness, "ax", @progbits
    .globl __wrap_main
    .type __wrap_main, @function
__wrap_main:
    lla     a1, __stack
    LOAD    a0, (a1)
    addi    a1, a1, REGISTER_BYTES
    li      a2, REGISTER_BYTES      // the environment follows the arguments and their null
    mul     a2, a2, a0
    add     a2, a2, a1
    addi    a2, a2, REGISTER_BYTES
    tail    __real_main
    .size __wrap_main, . - __wrap_main
