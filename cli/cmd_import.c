#include "cli/command.h"
#include "idl/import/ros.h"

static const struct option_spec options[] = {
    {.name = "include",
     .letter = 'I',
     .value = "DIR",
     .repeats = true,
     .help = "look for other messages as DIR/pkg/msg/Name.msg"},
    {.name = "ros", .value = "1|2", .help = "the version of ROS (default: 2, whose bytes are CDR)"},
    {0},
};

static enum exit_status run(const struct context *context)
{
    const struct words folders = args_all(context->args, "include");
    const struct ros_request request = {
        .path = args_operand(context->args, 0),
        .version = (enum ros_version)args_number(context->args, "ros", ROS_2, ROS_1, ROS_2),
        .folders = folders.items,
        .folder_count = folders.count,
    };
    const char *schema = ros_import(context->arena, &request, context->diag);
    if (!schema)
        return EXIT_BAD_INPUT;
    fputs(schema, stdout);
    return EXIT_OK;
}

const struct command command_import = {
    .name = "import",
    .operands = "FILE.msg",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "print the schema of a ROS message",
    .example = "hgum import my_robot/msg/Scan.msg -I /opt/ros/humble/share > scan.json",
    .options = {options},
    .run = run,
};
