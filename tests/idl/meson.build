random_schema = executable('random_schema', 'random_schema.c',
  include_directories: root_includes,
  dependencies: jansson)
