/* Spike's memory starts at 0x80000000, and its --kernel option loads a file 2 MiB into it. */
ENTRY(_start)
harness_job = 0x80200000;

/* What Spike's +signature option writes out: the start of the job, with its results. */
begin_signature = harness_job;
end_signature = harness_job + 0x100000;

PHDRS { code PT_LOAD; constants PT_LOAD; data PT_LOAD; }

SECTIONS {
  . = 0x80000000;
  .text : { KEEP(*(.text.start)) *(.text .text.*) *(.harness) } :code
  /* Fixed cache sets, whatever the size of the code, so that conflict misses do not come and go. */
  .rodata ALIGN(8192) + 4096 : {
    harness_constants = .;
    *(.rodata .rodata.* .srodata .srodata.*)
    harness_constants_end = .;
  } :constants
  .data ALIGN(4096) : { KEEP(*(.tohost)) *(.data .data.* .sdata .sdata.* .bss .bss.* .sbss .sbss.*) } :data
  harness_stack = ALIGN(4096);
  /DISCARD/ : { *(.eh_frame) }
}

harness_stack_end = harness_job;
ASSERT(harness_stack_end - harness_stack >= 0x100000, "the program leaves under 1 MiB of stack")
