make_probe = executable('make_probe', 'make_probe.c', dependencies: compiler_dep)
make_records = executable('make_records', 'make_records.c', dependencies: compiler_dep)
codec_tools = [hgum, make_probe, make_records, random_schema]

codec_generated = {}
foreach name, schema : {'m': '../../idl/data/everything.json', 'api': 'data/api.json', 'narrow': 'data/narrow.json'}
  codec_generated += {name: custom_target('codec_' + name,
    input: schema,
    output: [name + '.h', name + '.c', name + '_tokens.c'],
    command: [hgum, 'gen', '@INPUT@', '-o', '@OUTDIR@', '--name', name])}
endforeach
given_generated = custom_target('codec_given',
  input: 'data/given.json',
  output: ['given.h', 'given.c'],
  command: [hgum, 'gen', '@INPUT@', '-o', '@OUTDIR@'])
api_library = static_library('api', codec_generated['api'], given_generated)
api_dep = declare_dependency(link_with: api_library, sources: [codec_generated['api'][0], given_generated[0]])

foreach name : ['codec', 'formats', 'iterators', 'writer']
  program = executable('test_' + name, 'test_@0@.c'.format(name), dependencies: [api_dep, compiler_dep, unit_dep])
  test(name, program, suite: 'codec')
endforeach

# The scripts build these themselves. Here they get the compiler's warnings, and their flags for clang-tidy.
static_library('probed', 'damage.c', 'fuzz_codec.c', 'gigabyte.c', 'overflow.c', 'properties.c', 'replay.c', 'say.c',
  codec_generated['m'][0], codec_generated['narrow'][0],
  dependencies: [api_dep, compiler_dep])

foreach name : ['generated', 'platforms', 'sharing', 'wires']
  test(name, find_program('test_@0@.sh'.format(name)), env: test_env, depends: codec_tools, suite: 'codec', timeout: 600)
endforeach
test('fuzz', find_program('fuzz'), env: test_env, depends: codec_tools, suite: 'codec', timeout: 120)
