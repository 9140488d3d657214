/* Signing and verifying a message that arrives in pieces, one message at a time. */
#ifndef MESSAGES_H
#define MESSAGES_H

void message_abandon(void);

#endif
