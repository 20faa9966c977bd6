test('limits', find_program('test_limits.py'), suite: 'measure', env: test_env)
test('benchmarks', find_program('test_benchmarks.py'), suite: 'long', env: test_env, depends: hgum, timeout: 600)
