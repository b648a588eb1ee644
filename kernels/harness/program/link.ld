/* A whole program, for picolibc's start-up code. All is loaded where it runs, into zeroed memory, so
   that code has nothing to copy or clear. */
ENTRY(_start)
__data_start = 0; __data_source = 0; __data_size = 0; __bss_start = 0; __bss_size = 0;

PHDRS { code PT_LOAD; data PT_LOAD; thread PT_TLS; }

SECTIONS {
  . = 0x10000000;
  .text : { KEEP(*(.text.init.enter)) KEEP(*(.init .init.*)) *(.text .text.*) } :code
  /* Apart, since it always runs, and would otherwise warm or move the program's lines. */
  .harness ALIGN(64) : { *(.harness) } :code
  .rodata ALIGN(4096) : { *(.rodata .rodata.* .srodata .srodata.* .data.rel.ro .data.rel.ro.* .got .gcc_except_table*) } :data
  .arrays ALIGN(8) : {
    __preinit_array_start = .; KEEP(*(.preinit_array)) __preinit_array_end = .;
    __init_array_start = .; KEEP(*(SORT_BY_INIT_PRIORITY(.init_array.*) .init_array)) __init_array_end = .;
    __fini_array_start = .; KEEP(*(SORT_BY_INIT_PRIORITY(.fini_array.*) .fini_array)) __fini_array_end = .;
  } :data
  .data ALIGN(64) : { *(.data .data.*) __global_pointer$ = . + 0x800; *(.sdata .sdata.*) } :data
  .tdata ALIGN(64) : { __tls_base = .; *(.tdata .tdata.*) } :data :thread
  .tbss : { *(.tbss .tbss.*) } :data :thread
  /* The linker gives .tbss no room of its own. */
  .bss ALIGN(ADDR(.tbss) + SIZEOF(.tbss), 64) : { *(.sbss .sbss.* .bss .bss.* COMMON) } :data
  harness_heap = ALIGN(4096);
  __stack = harness_heap + HEAP_AND_STACK_BYTES;
  /DISCARD/ : { *(.eh_frame) }
}
