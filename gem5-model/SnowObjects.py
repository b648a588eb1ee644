"""The objects that these extras add to gem5."""

from m5.objects.BranchPredictor import LocalBP, SimpleBTB
from m5.objects.FuncUnit import OpClass  # noqa: F401 (Param.OpClass needs it loaded)
from m5.objects.PMAChecker import PMAChecker
from m5.objects.Probe import ProbeListenerObject
from m5.objects.RiscvDecoder import RiscvDecoder
from m5.objects.RiscvISA import RiscvISA
from m5.params import Param, VectorParam
from m5.util.pybind import PyBindMethod

_RESULTS = ("profiles", "busyCycles", "trap", "lastAddress", "calls", "exitCode")
_MONITOR_METHODS = [PyBindMethod(name) for name in (*_RESULTS, "saveMemory", "reportOutput")]


class SnowISA(RiscvISA):
    type = "SnowISA"
    cxx_class = "gem5::snow::SnowISA"
    cxx_header = "gem5-model/registers.hpp"


class SnowAddressCheck(PMAChecker):
    type = "SnowAddressCheck"
    cxx_class = "gem5::snow::SnowAddressCheck"
    cxx_header = "gem5-model/address_check.hpp"


class SnowMonitor(ProbeListenerObject):
    type = "SnowMonitor"
    cxx_class = "gem5::snow::SnowMonitor"
    cxx_header = "gem5-model/monitor.hpp"
    cxx_exports = _MONITOR_METHODS

    cpu = Param.BaseCPU("The processor to watch")
    limits = VectorParam.UInt64("For each call, the instructions after which it is stopped")

    call = Param.Addr(0, "The harness's jump into each call")
    resume = Param.Addr(0, "Where each call returns to")
    trap_handler = Param.Addr(0, "The harness's trap handler")

    is_program = Param.Bool(False, "Whether it is a whole program, with no harness")
    retires_after_writing = Param.Bool(True, "Whether the probe sees an instruction's results")


class SnowDecoder(RiscvDecoder):
    type = "SnowDecoder"
    cxx_class = "gem5::snow::SnowDecoder"
    cxx_header = "gem5-model/decoder.hpp"

    xlen = Param.Unsigned(64, "The width of the scalar registers")
    dlen = Param.Unsigned("The datapath's width in bits, from VLEN/8 to VLEN")
    memory_width = Param.Unsigned("The bits that a load or a store moves in a cycle")
    charges_by_lmul = Param.Bool("Whether arithmetic takes as long as it would at VLMAX")
    # By name, since the monitor needs the processor, and that needs its decoder.
    monitor = Param.String("The SnowMonitor that answers a whole program's system calls")
    chaining = Param.Bool("Whether a micro-op waits only for its own sources")
    classes = VectorParam.String("A beat, an assembly, an update, and then each timing class")
    port_cycles = VectorParam.Unsigned("For each, the cycles in which operands wait for a port")
    op_classes = VectorParam.OpClass("For each, its operation class")
    awaited_tokens = VectorParam.UInt32("For each, a bit for every token that it reads")
    own_tokens = VectorParam.UInt32("For each, a bit for any token that it writes")
    matches = VectorParam.UInt32("The timing table's patterns; the first that fits is right")
    masks = VectorParam.UInt32("For each, the bits that must match")
    pattern_classes = VectorParam.Unsigned("For each, its index in `classes`")


class SnowPredictor(LocalBP):
    type = "SnowPredictor"
    cxx_class = "gem5::snow::SnowPredictor"
    cxx_header = "gem5-model/predictor.hpp"


class SnowBTB(SimpleBTB):
    type = "SnowBTB"
    cxx_class = "gem5::snow::SnowBTB"
    cxx_header = "gem5-model/predictor.hpp"
