compiler_sources += files(
  'build.c',
  'flow.c',
  'fork.c',
  'fork_plan.c',
  'frame.c',
  'parse.c',
  'place.c',
  'plan.c',
  'receiver.c',
  'sender.c',
  'walk.c',
  'whole.c',
)
