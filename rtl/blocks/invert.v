// Inverters that synthesis keeps, to take a load off a signal that is in a hurry.
(* keep_hierarchy *)
module invert (
    input  [31:0] x,
    output [31:0] result
);
  assign result = ~x;
endmodule
