#include "simpleserial.h"

#include <string.h>

#include "board.h"
#include "crc.h"
#include "hood_wipe.h"

#define REQUEST_OVERHEAD (MAX_FRAME_BYTES - MAX_DATA_BYTES)

bool frame_append(struct frame *frame, uint8_t byte)
{
    if (byte == 0) {
        return frame->length != 0;
    }
    if (frame->length < MAX_FRAME_BYTES) {
        frame->bytes[frame->length] = byte;
    }
    if (frame->length <= MAX_FRAME_BYTES) {
        frame->length++;
    }
    return false;
}

enum status frame_parse(struct request *request, struct frame *frame)
{
    uint8_t *bytes = frame->bytes;
    const size_t length = frame->length;

    if (length > MAX_FRAME_BYTES) {
        return STATUS_LENGTH;
    }
    /* Each stuffed zero holds the distance to the next, and the last leads to the frame's end. */
    size_t zero = 0;
    while (zero < length) {
        const size_t distance = bytes[zero];

        bytes[zero] = 0;
        zero += distance;
    }
    if (zero != length || length < REQUEST_OVERHEAD) {
        return STATUS_FRAMING;
    }
    if (bytes[3] != length - REQUEST_OVERHEAD) {
        return STATUS_LENGTH;
    }
    if (crc8(bytes + 1, length - 2) != bytes[length - 1]) {
        return STATUS_CRC;
    }
    *request = (struct request){bytes[1], bytes[2], bytes[3], bytes + 4};
    return STATUS_OK;
}

void frame_send(uint8_t kind, const uint8_t *data, size_t length)
{
    uint8_t bytes[MAX_FRAME_BYTES];
    const size_t end = length + 4;

    bytes[1] = kind;
    bytes[2] = (uint8_t)length;
    memcpy(bytes + 3, data, length);
    bytes[end - 1] = crc8(bytes + 1, length + 2);
    bytes[end] = 0;
    for (size_t i = 1, zero = 0; i <= end; i++) {
        if (bytes[i] == 0) {
            bytes[zero] = (uint8_t)(i - zero);
            zero = i;
        }
    }
    board_write(bytes, end + 1);
    hood_wipe(bytes, end); /* it may have held part of an exported key */
}
