test('tools', find_program('tools.sh'), env: test_env, depends: hgum, suite: 'engine', timeout: 300)
