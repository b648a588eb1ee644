// OpenHW's CV32E40X with our coprocessor. system.hpp is its memory, and main.cpp watches it retire.
module system
  import cv32e40x_pkg::*;
(
    input logic        clock,
    input logic        reset_n,
    input logic [31:0] entry,
    input logic [15:0] latencies[units_pkg::COUNT],
    input logic [15:0] state_latencies[units_pkg::COUNT],

    output logic        fetch_request,
    output logic [31:0] fetch_address,
    input  logic        fetch_granted,
    input  logic        fetch_valid,
    input  logic [31:0] fetch_word,

    output logic        data_request,
    output logic [31:0] data_address,
    output logic [ 3:0] data_written_bytes,
    output logic [31:0] data_written,
    input  logic        data_granted,
    input  logic        data_valid,
    input  logic [31:0] data_word,

    output logic        retires,
    output logic        traps,
    output logic [31:0] retiring_address,
    output logic [10:0] trap_cause,
    output logic [31:0] trap_handler,
    output logic [31:0] registers[32],  // as the retiring instruction finds them
    output logic        killed
);
  if_xif port ();
  logic writes, flush;
  logic [3:0] enabled_bytes;

  cv32e40x_core #(
      .B_EXT(ZBA_ZBB_ZBC_ZBS),
      .X_EXT(1)
  ) core (
      .clk_i(clock), .rst_ni(reset_n), .boot_addr_i(entry), .fetch_enable_i(1'b1),
      .instr_req_o(fetch_request), .instr_addr_o(fetch_address), .instr_gnt_i(fetch_granted),
      .instr_rvalid_i(fetch_valid), .instr_rdata_i(fetch_word),
      .data_req_o(data_request), .data_addr_o(data_address), .data_we_o(writes),
      .data_be_o(enabled_bytes), .data_wdata_o(data_written), .data_gnt_i(data_granted),
      .data_rvalid_i(data_valid), .data_rdata_i(data_word),
      .xif_compressed_if(port), .xif_issue_if(port), .xif_commit_if(port), .xif_mem_if(port),
      .xif_mem_result_if(port), .xif_result_if(port),
      .fencei_flush_req_o(flush), .fencei_flush_ack_i(flush)
      // The other inputs read as zero: no interrupts, bus errors or debugger.
  );

  coprocessor coprocessor (
      .clock, .reset_n, .latencies, .state_latencies, .killed, .execute_ready(core.ex_ready),
      .offer(port), .verdict(port), .reply(port)
  );
  assign port.compressed_ready = 1;
  assign {port.compressed_resp, port.mem_valid, port.mem_req} = '0;

  assign data_written_bytes = writes ? enabled_bytes : 0;
  assign retires = core.wb_valid && core.last_op_wb;
  assign traps = core.ctrl_fsm.csr_save_cause;
  assign retiring_address = core.ex_wb_pipe.pc;
  assign trap_cause = core.ctrl_fsm.csr_cause.exception_code;
  assign trap_handler = {core.mtvec_addr, 7'b0};
  assign registers = core.register_file_wrapper_i.register_file_i.mem;
endmodule
