test('output', executable('test_output', 'test_output.c', link_with: round_trip, dependencies: [compiler_dep, unit_dep]),
  env: test_env, suite: 'text')
test('names', executable('test_names', 'test_names.c', dependencies: [compiler_dep, unit_dep]), suite: 'text')
