subdir('shim')

# ./dev test runs the suite sim on the newest Verilator too, but for what is also in once.
foreach name, more : {'loop': [], 'formats': ['once'], 'kernel': [], 'typed': [], 'whole': ['once'], 'waveform': [], 'verify': ['once']}
  test('sim ' + name, find_program(name + '.sh'), suite: ['sim'] + more, env: test_env, depends: hgum, timeout: 600)
endforeach
test('sim verify in short', find_program('verify.sh'),
  args: ['test_generated_files_pass_and_cover_both_roms', 'test_a_register_that_misses_reset_is_caught'],
  suite: 'sim', env: test_env, depends: hgum, timeout: 600)

foreach bus_bytes, suites : {'1': ['sim', 'once'], '4': ['long'], '16': ['long'], '64': ['long']}
  test('sim cases on @0@ bytes'.format(bus_bytes), find_program('cases.sh'), args: bus_bytes,
    suite: suites, env: test_env, depends: hgum, timeout: 600)
endforeach

test('sim ports', find_program('test_ports.py'), suite: ['sim', 'once'], env: test_env, depends: hgum, timeout: 600)

# Debian's own Python is the one that has ROS's message classes.
test('sim ros', find_program('/usr/bin/python3'), args: files('ros.py'),
  suite: 'sim', env: test_env, depends: hgum, timeout: 600)

test('sim random schemas', find_program('soak'), args: '8',
  suite: ['sim', 'once'], env: test_env, depends: [hgum, random_schema], timeout: 900)
test('sim more random schemas', find_program('soak'), args: ['17', '9'],
  suite: 'long', env: test_env, depends: [hgum, random_schema], timeout: 900)
