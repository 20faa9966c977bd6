# ./dev test runs the suite sim on the newest Verilator too, but for what is also in once.
foreach name, more : {'loop': [], 'formats': ['once'], 'kernel': [], 'typed': [], 'whole': ['once'], 'waveform': [], 'lanes': ['once']}
  test('sim ' + name, find_program(name + '.sh'), suite: ['sim'] + more, env: test_env, depends: hgum, timeout: 600)
endforeach
test('sim lanes on a format', find_program('lane_formats.sh'), suite: 'long', env: test_env, depends: [hgum, python_parts],
  timeout: 600)

foreach bus_bytes, suites : {'1': ['sim', 'once'], '4': ['long'], '16': ['long'], '64': ['long']}
  test('sim cases on @0@ bytes'.format(bus_bytes), find_program('cases.sh'), args: bus_bytes,
    suite: suites, env: test_env, depends: hgum, timeout: 600)
endforeach

test('sim ports', find_program('test_ports.py'), suite: ['sim', 'once'], env: test_env, depends: hgum, timeout: 600)

# Debian's own Python is the one that has ROS's message classes.
test('sim ros', find_program('/usr/bin/python3'), args: files('ros.py'),
  suite: 'sim', env: test_env, depends: hgum, timeout: 600)
