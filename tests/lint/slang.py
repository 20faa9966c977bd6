#!/usr/bin/env python3
"""slang's command line, with warnings as errors. It stands in for the front ends of vendors' tools."""

import shlex
import sys

from pyslang.driver import Driver

driver = Driver()
driver.addStandardArgs()
command = shlex.join(
    ["slang", "-Werror", "-Wno-unconnected-output-port", "--timescale=1ns/1ps", *sys.argv[1:]]
)
clean = (
    driver.parseCommandLine(command)
    and driver.processOptions()
    and driver.parseAllSources()
    and driver.runFullCompilation(quiet=True)
)
sys.exit(0 if clean else 1)
