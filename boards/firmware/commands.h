/* The command table. docs/protocol.md gives each command's arguments and reply. */
#ifndef COMMANDS_H
#define COMMANDS_H

#include <stdbool.h>

#include "protocol.h"

/* Without its clock, the device only says who it is. */
void commands_start(bool clock_runs);

/* `reply` starts empty. */
enum status commands_run(struct reply *reply, const struct request *request);

/* The table has checked the request's length. */
typedef enum status handler(struct reply *reply, const struct request *request);

handler command_info;                                     /* info.c */
handler command_upload, command_download;                 /* buffer.c */
handler command_generate, command_import, command_forget; /* keys.c */
handler command_provision, command_erase, command_public_key;
handler command_sign_start, command_sign_finish, command_message; /* messages.c */
handler command_verify_start, command_verify_finish;
handler command_cost;                           /* meter.c */
handler command_time_gadget, command_self_test; /* self_test.c */
handler command_capture, command_masks;         /* boards/capture */

/* The status for a result of libhood. */
enum status status_of(int result);

#endif
