foreach name : ['ethernet', 'itch', 'shipped', 'xdr']
  test(name, find_program('test_@0@.py'.format(name)), env: test_env, depends: hgum, suite: 'schemas')
endforeach
