samples = executable('samples', 'samples.c', dependencies: compiler_dep)

whole_env = ports_env + {
  'SAMPLES': samples.full_path(),
  'PYTHONPATH': ':'.join([meson.project_source_root(), meson.project_source_root() / 'tests/gen/ports']),
}

test('more whole ports', find_program('test_whole.py'), args: 'MoreSchemas',
  env: whole_env, depends: [hgum, random_schema, samples], suite: 'long', timeout: 600)
test('whole ports', find_program('test_whole.py'), args: ['RandomSchemas', 'KnownSchemas'],
  env: whole_env, depends: [hgum, random_schema, samples], suite: 'ports', timeout: 600)
