from snowrv import api
from snowrv.errors import SnowrvError

one = api.run("speck", "xspeck", core="narrow", bytes=256, warm=False, set={"issue_width": 1})
every = api.study("studies/mixed.toml")
print(*one.columns)
print(*every.columns)
print(one["cycles"].item())
print(every[["algorithm", "impl", "core", "cycles", "speedup", "speedup_over_zvk"]].to_csv())
try:
    api.run("speck", "snow")
except SnowrvError as error:
    print(error)
