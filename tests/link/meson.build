link_test_library = static_library('link-tests', 'bench.c', 'traffic.c', dependencies: [cli_dep, check])

foreach name : ['packet', 'host', 'receivers', 'cores', 'engines']
  test('link ' + name,
    executable('test_link_' + name, 'test_@0@.c'.format(name),
      link_with: link_test_library,
      dependencies: [cli_dep, unit_dep]),
    suite: 'link', env: test_env, depends: hgum, timeout: 600)
endforeach

test('link gen', find_program('gen.sh'), suite: 'link', env: test_env, depends: hgum, timeout: 600)
