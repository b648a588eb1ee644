"""gem5's configuration script: gem5.opt --outdir=DIR run_job.py DIR/job.json

Builds the machine that snowrv derived from a core file, and runs a bare-metal program on it.
"""

import json
import sys
from pathlib import Path
from typing import Any

import m5
from m5 import objects

# Those that the ISA names, and then all that micro-ops and tokens do.
SCALAR_REGISTERS, VECTOR_REGISTERS = 33, 264
PATIENCE_CYCLES = 2_000_000


def minor_cpu(core: dict[str, Any]) -> Any:
    units = [
        objects.MinorFU(
            opClasses=objects.minorMakeOpClassSet(unit["op_classes"]),
            opLat=unit["opLat"],
            timings=[
                objects.MinorFUTiming(
                    extraAssumedLat=unit["extraAssumedLat"],
                    srcRegsRelativeLats=unit["srcRegsRelativeLats"],
                )
            ],
        )
        for unit in core["units"]
        for _ in range(unit["copies"])
    ]
    pool = objects.MinorFUPool(funcUnits=units)
    return objects.RiscvMinorCPU(
        executeFuncUnits=pool, threadPolicy="SingleThreaded", **core["cpu"]
    )


def o3_cpu(core: dict[str, Any]) -> Any:
    units = [
        objects.FUDesc(
            count=unit["count"],
            opList=[
                objects.OpDesc(opClass=name, opLat=it) for name, it in unit["latencies"].items()
            ],
        )
        for unit in core["units"]
    ]
    return objects.RiscvO3CPU(
        fuPool=objects.FUPool(FUList=units),
        numPhysIntRegs=SCALAR_REGISTERS + core["rename_registers"],
        numPhysVecRegs=VECTOR_REGISTERS + core["rename_registers"],
        **core["cpu"],
    )


def crossbar(kind: Any, line_bytes: int) -> Any:
    """The caches charge the whole of a miss, so buses and memory are as fast as can be."""
    return kind(
        width=line_bytes,
        frontend_latency=0,
        forward_latency=0,
        response_latency=0,
        snoop_response_latency=0,
        snoop_filter=m5.params.NULL,
    )


def add_cache(owner: Any, name: str, settings: dict[str, Any], above: Any, below: Any) -> None:
    """A miss's time passes behind the cache, so that it holds its place there until it ends."""
    cache = objects.Cache(**settings["cache"])
    if settings["prefetcher"]:
        cache.prefetcher = objects.TaggedPrefetcher(**settings["prefetcher"])
    setattr(owner, name, cache)
    cache.cpu_side, port = above, cache.mem_side
    if settings["delay_ticks"]:
        cache.delay = objects.SimpleMemDelay(read_req=f"{settings['delay_ticks']}ps")
        cache.delay.cpu_side_port, port = port, cache.delay.mem_side_port
    below.cpu_side_ports = port


def add_caches(system: Any, core: dict[str, Any]) -> None:
    cpu, below = system.cpu, system.bus
    if core["l2"]:
        cpu.l2bus = below = crossbar(objects.L2XBar, core["line_bytes"])
        add_cache(cpu, "l2cache", core["l2"], below.mem_side_ports, system.bus)
    add_cache(cpu, "icache", core["l1i"], cpu.icache_port, below)
    add_cache(cpu, "dcache", core["l1d"], cpu.dcache_port, below)
    cpu.mmu.connectWalkerPorts(below.cpu_side_ports, below.cpu_side_ports)


def add_processor(system: Any, core: dict[str, Any], watched: dict[str, Any]) -> None:
    if core["model"] == "atomic":
        system.cpu = cpu = objects.RiscvAtomicSimpleCPU()
        cpu.connectBus(system.bus)
    else:
        system.cpu = cpu = minor_cpu(core) if core["model"] == "minor" else o3_cpu(core)
        cpu.branchPred = objects.SnowPredictor(
            localPredictorSize=2 * core["predictor_entries"],
            instShiftAmt=1,
            btb=objects.SnowBTB(),
            indirectBranchPred=m5.params.NULL,
        )
        add_caches(system, core)
    xlen = core["decoder"]["xlen"]
    system.mem_mode = cpu.memory_mode()
    system.monitor = objects.SnowMonitor(
        manager=cpu, cpu=cpu, retires_after_writing=core["model"] != "o3", **watched
    )
    cpu.isa = [objects.SnowISA(vlen=core["vlen"], riscv_type=f"RV{xlen}")]
    cpu.decoder = [objects.SnowDecoder(isa=cpu.isa[0], monitor="system.monitor", **core["decoder"])]
    cpu.createInterruptController()


def build_system(job: dict[str, Any]) -> Any:
    core, ram = job["core"], m5.params.AddrRange(job["ram"]["start"], size=job["ram"]["bytes"])
    clock = objects.SrcClockDomain(
        clock=f"{core['clock_ticks']}ps", voltage_domain=objects.VoltageDomain()
    )
    system = objects.System(clk_domain=clock, cache_line_size=core["line_bytes"], mem_ranges=[ram])
    system.mmap_using_noreserve = True
    system.workload = objects.RiscvBareMetal(bootloader=job["elf"])
    system.bus = crossbar(objects.SystemXBar, core["line_bytes"])
    system.memory = objects.SimpleMemory(
        range=ram, image_file=job["ram"]["file"], latency="0ns", bandwidth="1000TiB/s"
    )
    system.memory.port = system.bus.mem_side_ports
    system.nowhere = objects.BadAddr(pio_latency="0ns")  # for accesses on a wrong path
    system.bus.default = system.nowhere.pio
    system.system_port = system.bus.cpu_side_ports
    add_processor(system, core, job["monitor"])
    misaligned = [ram] if core["allows_misaligned"] else []
    system.cpu.mmu.pma_checker = objects.SnowAddressCheck(misaligned=misaligned)
    return system


def simulate(cpu: Any, clock_ticks: int) -> str:
    """Returns why the monitor stopped it."""
    retired = -1
    while retired != (retired := cpu.totalInsts()):
        cause: str = m5.simulate(PATIENCE_CYCLES * clock_ticks).getCause()
        if cause != "simulate() limit reached":
            return cause
    sys.exit(f"the simulated processor retired nothing in {PATIENCE_CYCLES:,} cycles")


def main(job_file: Path) -> None:
    job = json.loads(job_file.read_text("utf-8"))
    root = objects.Root(full_system=True, system=build_system(job))
    m5.instantiate()
    cause = simulate(root.system.cpu, job["core"]["clock_ticks"])
    monitor = root.system.monitor
    report = {
        "cause": cause,
        "profiles": monitor.profiles(),
        "busy_cycles": monitor.busyCycles(),
        "trap": monitor.trap(),
        "last_address": monitor.lastAddress(),
        "calls": monitor.calls(),
        "exit_code": monitor.exitCode(),
    }
    monitor.reportOutput()
    if job["ram"]["file"]:
        m5.drain()  # for stores that have not reached a cache
        monitor.saveMemory(job["ram"]["start"], job["ram"]["bytes"], job["ram"]["file"])
    job_file.with_name("report.json").write_text(json.dumps(report), "utf-8")


main(Path(sys.argv[1]))
