"""Runs the series' tests without LLVM's build tree: lit FOLDER -Dpath=FOLDER:FOLDER."""
# ruff: noqa: F821 (lit defines config and lit_config)

import os

import lit.formats

config.name = "snowrv"
config.test_format = lit.formats.ShTest()
config.suffixes = [".s", ".ll", ".c"]
config.environment["PATH"] = os.pathsep.join([lit_config.params["path"], os.environ["PATH"]])
config.substitutions.append(("%clang", "clang"))
