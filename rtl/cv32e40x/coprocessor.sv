// Joins combinational units to the CV-X-IF port of a CV32E40X.
//
// The core offers an instruction in its decode stage, commits or kills it in its execute stage, and
// takes the results in order in its write-back stage. The units compute during execute. A result
// that should take longer then waits in a queue, as it would in its unit's later stages.
module coprocessor (
    input logic clock,
    input logic reset_n,
    // The core forgets to write back an instruction that is accepted while it cannot leave decode.
    input logic execute_ready,
    input logic [15:0] latencies[units_pkg::COUNT],  // each at least 2
    input logic [15:0] state_latencies[units_pkg::COUNT],
    if_xif.coproc_issue offer,
    if_xif.coproc_commit verdict,
    if_xif.coproc_result reply,
    output logic killed
);
  typedef struct packed {
    logic [3:0]  id;
    logic [4:0]  rd;
    logic [31:0] data;
    logic [15:0] cycles_left;
  } result_t;

  logic executing;
  logic [3:0] id;
  logic [31:0] word, rs1, rs2, value;
  // The core also offers its CSR accesses, and kills them once they are refused.
  wire decided = executing && verdict.commit_valid && verdict.commit.id == id;
  wire accepted = offer.issue_valid && offer.issue_ready && offer.issue_resp.accept;
  assign killed = decided && verdict.commit.commit_kill;

  logic [15:0] latency, state_latency;
  logic [7:0] written_state;
  wire commits = decided && !killed;
  units units (.*);

  // An instruction waits until the state that it names has come out of the unit that wrote it.
  logic [15:0] state_cycles_left[8];
  logic [7:0] busy_state;
  always_comb begin
    for (int n = 0; n < 8; n++) begin
      busy_state[n] = state_cycles_left[n] != 0 || executing && written_state[n] && state_latency > 1;
    end
  end
  always_ff @(posedge clock, negedge reset_n) begin
    for (int n = 0; n < 8; n++) begin
      if (!reset_n) state_cycles_left[n] <= 0;
      else if (commits && written_state[n] && state_latency > 1) state_cycles_left[n] <= state_latency - 2;
      else if (state_cycles_left[n] != 0) state_cycles_left[n] <= state_cycles_left[n] - 1;
    end
  end

  wire has_state = (busy_state & units_pkg::state_of(offer.issue_req.instr)) == 0;
  assign offer.issue_ready = execute_ready && (!executing || decided) && has_state;
  always_comb begin
    offer.issue_resp = '0;
    offer.issue_resp.accept = |units_pkg::decoded(offer.issue_req.instr);
    offer.issue_resp.writeback = offer.issue_resp.accept;
  end

  // Execute and write-back hold one instruction each, so two results can wait.
  result_t queue[2];
  logic [1:0] head, tail;
  wire result_t oldest = queue[head[0]];
  assign reply.result_valid = head != tail && oldest.cycles_left == 0;
  always_comb begin
    reply.result = '0;
    {reply.result.id, reply.result.rd, reply.result.data} = {oldest.id, oldest.rd, oldest.data};
    reply.result.we = 1;
  end

  always_ff @(posedge clock, negedge reset_n) begin
    if (!reset_n) begin
      {executing, head, tail} <= '0;
    end else begin
      executing <= accepted || executing && !decided;
      if (accepted) {id, word, rs2, rs1} <= {offer.issue_req.id, offer.issue_req.instr, offer.issue_req.rs};
      for (int slot = 0; slot < 2; slot++) begin
        if (queue[slot].cycles_left != 0) queue[slot].cycles_left <= queue[slot].cycles_left - 1;
      end
      if (commits) begin
        queue[tail[0]] <= {id, word[11:7], value, latency - 16'd2};
        tail <= tail + 1;
      end
      if (reply.result_valid && reply.result_ready) head <= head + 1;
    end
  end
endmodule
