format: 1
name: Xforms
title: Each further place and direction that an operand can have
state: {ring: 96, total: 32}
instructions:
  [form.into, form.three, form.fly, form.twin, form.sign, form.bits, form.push, form.peek,
   form.lhpi, form.lwx, form.lsum, form.swpi, form.vwadd.vv, form.vnarrow.vx, form.vany.vv,
   form.vturn.v, form.vstream.v, form.vfeed.v]
