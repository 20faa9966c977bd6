vhdl_test = find_program('vhdl.sh')
test('vhdl', vhdl_test, env: ports_env, depends: [hgum, random_schema], suite: 'ports', timeout: 600,
  args: [
    'test_names_that_vhdl_cannot_have_are_numbered',
    'test_the_package_is_legal_for_any_schema',
    'test_files_of_an_earlier_run_are_replaced_or_removed',
    'test_an_error_in_a_kernel_gets_its_line',
  ])
test('vhdl and its kernels', vhdl_test, env: ports_env, depends: [hgum, random_schema], suite: 'long', timeout: 600)
