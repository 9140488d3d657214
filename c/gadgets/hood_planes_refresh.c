/* RefreshMasks on planes. NI: each call on planes sees one share and one mask. */
#include "hood_plane.h"
#include "hood_rand.h"

#define CHUNK_WORDS 64

typedef void plane_operation(void *z, const void *x, const void *y, size_t words);

/* Each mask goes into one of the later planes, and its inverse into the first. */
static void refresh(uint8_t *planes, size_t words, plane_operation *apply, plane_operation *undo)
{
    for (size_t share = 1; share < HOOD_SHARES; share++) {
        for (size_t done = 0; done < words; done += CHUNK_WORDS) {
            const size_t count = words - done < CHUNK_WORDS ? words - done : CHUNK_WORDS;
            const uint32_t *masks = hood_rand(count);
            uint8_t *first = planes + sizeof(uint32_t) * done;
            uint8_t *later = first + sizeof(uint32_t) * words * share;

            apply(later, later, masks, count);
            undo(first, first, masks, count);
        }
    }
}

void hood_planes_refresh(void *planes, size_t words)
{
    refresh(planes, words, hood_plane_xor, hood_plane_xor);
}

void hood_planes16_refresh(void *planes, size_t words)
{
    refresh(planes, words, hood_plane_add16, hood_plane_sub16);
}
