test('sim verify', find_program('verify.sh'), suite: ['sim', 'once'], env: test_env, depends: hgum, timeout: 600)
test('sim verify in short', find_program('verify.sh'),
  args: ['test_generated_files_pass_and_cover_both_roms', 'test_a_register_that_misses_reset_is_caught'],
  suite: 'sim', env: test_env, depends: hgum, timeout: 600)

test('sim random schemas', find_program('soak'), args: '8',
  suite: ['sim', 'once'], env: test_env, depends: [hgum, random_schema], timeout: 900)
test('sim more random schemas', find_program('soak'), args: ['17', '9'],
  suite: 'long', env: test_env, depends: [hgum, random_schema], timeout: 900)
