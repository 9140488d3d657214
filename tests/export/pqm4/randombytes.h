/* All that an exported folder may need from pqm4, whose header renames the symbol too. */
#ifndef RANDOMBYTES_H
#define RANDOMBYTES_H

#include <stddef.h>
#include <stdint.h>

#define randombytes PQCLEAN_randombytes
int randombytes(uint8_t *output, size_t n);

#endif
