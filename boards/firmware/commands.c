#include "commands.h"

#include "hood.h"
#include "messages.h"
#include "meter.h"

#define SIMPLESERIAL_2_1 3

static handler command_version, command_list;

enum {
    NO_CLOCK = 1,    /* works without the clock */
    IN_MESSAGE = 2,  /* does not abandon the message under way */
    NEEDS_MASKS = 4, /* seeds the mask generator first, which recovers from an earlier failure */
};

static const struct command {
    uint8_t name, min_length, max_length, flags;
    handler *run;
} commands[] = {
    {'v', 0, MAX_DATA_BYTES, NO_CLOCK | IN_MESSAGE, command_version},
    {'w', 0, MAX_DATA_BYTES, NO_CLOCK | IN_MESSAGE, command_list},
    {'i', 0, 0, NO_CLOCK | IN_MESSAGE, command_info},
    {'u', 2, MAX_DATA_BYTES, 0, command_upload},
    {'d', 3, 3, 0, command_download},
    {'g', 1, 1, NEEDS_MASKS, command_generate},
    {'l', 0, 0, NEEDS_MASKS, command_import},
    {'f', 0, 0, 0, command_forget},
    {'P', 2, 2, NEEDS_MASKS, command_provision},
    {'E', 0, 0, 0, command_erase},
    {'q', 1, 1, NEEDS_MASKS, command_public_key},
    {'s', 1, 1, NEEDS_MASKS, command_sign_start},
    {'S', 1, 1, IN_MESSAGE, command_sign_finish},
    {'c', 2, 2, 0, command_verify_start},
    {'C', 0, 0, IN_MESSAGE, command_verify_finish},
    {'m', 0, MAX_DATA_BYTES, IN_MESSAGE, command_message},
    {'n', 0, 0, IN_MESSAGE, command_cost},
    {'b', 3, MAX_DATA_BYTES, NEEDS_MASKS, command_time_gadget},
    {'t', 0, 0, 0, command_self_test},
#if FIRMWARE_CAPTURE
    {'x', 3, MAX_DATA_BYTES, NEEDS_MASKS, command_capture},
    {'M', 1, 1, 0, command_masks},
#endif
};
#define COMMAND_COUNT (sizeof commands / sizeof commands[0])

static bool clocked;

void commands_start(bool clock_runs)
{
    clocked = clock_runs;
}

static enum status run(const struct command *command, struct reply *reply,
                       const struct request *request)
{
    if (request->length < command->min_length || request->length > command->max_length) {
        return STATUS_LENGTH;
    }
    if (!clocked && (command->flags & NO_CLOCK) == 0) {
        return STATUS_CLOCK;
    }
    if ((command->flags & IN_MESSAGE) == 0) {
        message_abandon();
    }
    if ((command->flags & NEEDS_MASKS) != 0 && hood_init() != HOOD_OK) {
        command_forget(reply, request); /* an uploaded key must not linger in the clear */
        return STATUS_ENTROPY;
    }
    meter_schedule_progress();
    return command->run(reply, request);
}

enum status commands_run(struct reply *reply, const struct request *request)
{
    for (size_t i = 0; i < COMMAND_COUNT; i++) {
        if (commands[i].name == request->command) {
            return run(&commands[i], reply, request);
        }
    }
    return STATUS_COMMAND;
}

static enum status command_version(struct reply *reply, const struct request *request)
{
    (void)request;
    reply_integer(reply, SIMPLESERIAL_2_1, 1);
    return STATUS_OK;
}

static enum status command_list(struct reply *reply, const struct request *request)
{
    (void)request;
    for (size_t i = 0; i < COMMAND_COUNT; i++) {
        reply_integer(reply, commands[i].name, 1);
    }
    return STATUS_OK;
}

enum status status_of(int result)
{
    switch (result) {
    case HOOD_OK:
        return STATUS_OK;
    case HOOD_ERR_ENTROPY:
    case HOOD_ERR_NO_INIT:
        return STATUS_ENTROPY;
    case HOOD_ERR_ARGUMENT:
        return STATUS_ARGUMENT;
    case HOOD_ERR_TOO_SMALL:
        return STATUS_DEGREE;
    case HOOD_ERR_SECRET_KEY:
        return STATUS_BAD_KEY;
    case HOOD_ERR_KEY_RANGE:
        return STATUS_KEY_RANGE;
    case HOOD_ERR_STREAM:
        return STATUS_SEQUENCE;
    case HOOD_ERR_PUBLIC_KEY:
        return STATUS_BAD_PUBLIC_KEY;
    case HOOD_ERR_SIGNATURE:
        return STATUS_BAD_SIGNATURE;
    default:
        return STATUS_FAULT;
    }
}
