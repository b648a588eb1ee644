"""Measures every shipped study's gem5 points, and replaces the committed results with them."""

from dataclasses import replace

from snowrv.measure.recorded import write_recorded
from snowrv.spec.core_files import load_core
from snowrv.study.plan import plan_study
from snowrv.study.run import measure_studies, raise_failures
from snowrv.support import paths

SIM = "gem5"

plans = [
    replace(
        plan,
        sim=SIM,
        entries=[
            replace(entry, point=point)
            for entry in plan.entries
            for point in entry.point.each
            if point.sim == SIM
        ],
    )
    for plan in map(plan_study, sorted(paths.STUDIES.glob("*.toml")))
]
every = measure_studies(plans)
raise_failures(every)
records = (record for results in every for record in results.measured())
# The first for a core's name stands in for a study's variant of it, so the plain core comes first.
write_recorded(
    SIM,
    sorted(
        records, key=lambda record: record.provenance.core_sha256 != load_core(record.core).sha256
    ),
)
