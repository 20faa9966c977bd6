test('sim lanes', find_program('sim.sh'), suite: ['sim', 'once'], env: test_env, depends: hgum, timeout: 600)
test('sim lanes on a format', find_program('formats.sh'), suite: 'long', env: test_env, depends: [hgum, python_parts],
  timeout: 600)
