// The CV32E40X as `--sim rtl` has it, with its buses, interrupts, debugger and CV-X-IF port as pins.
module core_alone
  import cv32e40x_pkg::*;
(
    input  logic         clock, rst_ni, fetch_enable_i, debug_req_i, wu_wfe_i, fencei_flush_ack_i,
    input  logic         instr_gnt_i, instr_rvalid_i, instr_err_i,
    input  logic         data_gnt_i, data_rvalid_i, data_err_i,
    input  logic [ 31:0] instr_rdata_i, data_rdata_i, irq_i,
    input  logic [ 63:0] from_port,
    output logic         instr_req_o, data_req_o, data_we_o, fencei_flush_req_o, core_sleep_o,
    output logic [  3:0] data_be_o,
    output logic [ 31:0] instr_addr_o, data_addr_o, data_wdata_o,
    output logic [127:0] to_port
);
  if_xif port ();
  cv32e40x_core #(
      .B_EXT(ZBA_ZBB_ZBC_ZBS),
      .X_EXT(1)
  ) core (
      .clk_i(clock), .rst_ni, .fetch_enable_i, .debug_req_i, .wu_wfe_i, .irq_i, .core_sleep_o,
      .instr_req_o, .instr_addr_o, .instr_gnt_i, .instr_rvalid_i, .instr_rdata_i, .instr_err_i,
      .data_req_o, .data_addr_o, .data_we_o, .data_be_o, .data_wdata_o,
      .data_gnt_i, .data_rvalid_i, .data_rdata_i, .data_err_i,
      .fencei_flush_req_o, .fencei_flush_ack_i,
      .xif_compressed_if(port), .xif_issue_if(port), .xif_commit_if(port), .xif_mem_if(port),
      .xif_mem_result_if(port), .xif_result_if(port),
      .boot_addr_i('0), .mtvec_addr_i('0), .dm_halt_addr_i('0), .dm_exception_addr_i('0),
      .mhartid_i('0), .mimpid_patch_i('0), .scan_cg_en_i('0), .data_exokay_i('0), .clic_irq_i('0),
      .clic_irq_id_i('0), .clic_irq_level_i('0), .clic_irq_priv_i('0), .clic_irq_shv_i('0)
  );
  assign {port.compressed_ready, port.compressed_resp, port.mem_valid, port.mem_req} = '0;
  assign {port.issue_ready, port.issue_resp, port.result_valid, port.result} = 64'(from_port);
  assign to_port = 128'({port.issue_valid, port.issue_req, port.commit_valid, port.commit, port.result_ready});
endmodule

// A chip would gate the clock with a cell of its own.
module cv32e40x_clock_gate #(
    parameter LIB = 0
) (
    input  logic clk_i, en_i, scan_cg_en_i,
    output logic clk_o
);
  assign clk_o = clk_i;
endmodule
