wiring_test = find_program('wiring.sh')
test('wiring', wiring_test, env: ports_env, depends: hgum, suite: 'ports', timeout: 600,
  args: [
    'test_a_kernel_needs_no_edit_for_new_fields_of_its_request',
    'test_a_new_field_of_the_reply_is_named_as_undriven',
    'test_names_that_meet_get_signals_of_their_own',
    'test_a_header_that_cannot_be_copied_is_refused',
  ])
test('wiring and boards', wiring_test, env: ports_env, depends: [hgum, random_schema], suite: 'long', timeout: 600)
