test('manual', find_program('test_examples.py'), env: test_env, depends: hgum, suite: 'docs')
