/* SimpleSerial 2.1 frames: a header, data and a CRC-8, COBS-stuffed and ended by a zero. */
#ifndef SIMPLESERIAL_H
#define SIMPLESERIAL_H

#include <stdbool.h>

#include "protocol.h"

/* Stuffing, command, subcommand, length, data and CRC. */
#define MAX_FRAME_BYTES (MAX_DATA_BYTES + 5)

/* Starts zeroed. */
struct frame {
    size_t length; /* stops at one more than fits */
    uint8_t bytes[MAX_FRAME_BYTES];
};

/* Takes one byte, and returns whether it ends a frame. Zeros between frames are ignored. */
bool frame_append(struct frame *frame, uint8_t byte);

/* Unstuffs an ended frame in place. On success, `request` points into it. */
enum status frame_parse(struct request *request, struct frame *frame);

/* Writes a reply of at most MAX_DATA_BYTES to the serial port. */
void frame_send(uint8_t kind, const uint8_t *data, size_t length);

#endif
