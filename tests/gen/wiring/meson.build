test('wiring and boards', find_program('wiring.sh'), env: ports_env, depends: [hgum, random_schema], suite: 'ports', timeout: 600)
