# Stored bytes: the one container of every saved game. docs/formats.md specifies it. Numbers are little-endian.
#
#   "NORI" | kind: 4 letters | version: u32 | length of it all: u32 | sections | checksum: u64
#   a section is   tag: 4 letters | length of the content: u32 | content
#
# A format grows by new sections. A reader passes over one that it does not know if the tag starts with a small letter,
# and otherwise refuses the archive. Nothing here needs alignment.

from libc.stdint cimport UINT32_MAX, int32_t, int64_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memcmp, memcpy

from common.bits cimport load_word
from common.checks cimport check_given, check_room, fail, refuse
from common.rng cimport mix
from noripan_api cimport NORIPAN_OK, NORIPAN_PAST_LIMIT, noripan_error

cdef enum:
    TAG = 4
    LENGTH_AT = 12
    ARCHIVE_HEAD = 16
    SECTION_HEAD = 8
    CHECKSUM = 8

cdef struct Writer:
    uint8_t *out  # null to measure only
    int64_t capacity
    int64_t length  # goes on past `capacity`
    int64_t section  # where the content of the open section starts, or 0

cdef struct Archive:
    const uint8_t *data
    int64_t end  # of the sections
    uint32_t version
    const char *what  # for sentences, such as "a saved Flood-It game"

cdef struct Reader:
    const uint8_t *at
    int64_t left  # negative once more was taken than the section has


cdef inline uint32_t u32_at(const uint8_t *data) noexcept nogil:
    cdef uint32_t value
    memcpy(&value, data, 4)
    return value


cdef inline uint64_t checksum(const uint8_t *data, int64_t length) noexcept nogil:
    cdef uint64_t total = 0, last = 0
    cdef int64_t word
    for word in range(length >> 3):
        total = mix(total ^ load_word(data + 8 * word))
    memcpy(&last, data + (length & ~7), length & 7)
    return mix(total ^ last)


cdef inline Writer writer_into(void *out, int64_t capacity) noexcept nogil:
    return Writer(<uint8_t *>out, capacity if out != NULL else 0, 0, 0)


cdef inline void put_bytes(Writer *writer, const void *data, int64_t length) noexcept nogil:
    if length > 0 and writer.length + length <= writer.capacity:
        memcpy(writer.out + writer.length, data, length)
    writer.length += length


cdef inline void put_u8(Writer *writer, uint8_t value) noexcept nogil:
    put_bytes(writer, &value, 1)


cdef inline void put_u32(Writer *writer, uint32_t value) noexcept nogil:
    put_bytes(writer, &value, 4)


cdef inline void put_u64(Writer *writer, uint64_t value) noexcept nogil:
    put_bytes(writer, &value, 8)


cdef inline void put_double(Writer *writer, double value) noexcept nogil:
    put_bytes(writer, &value, 8)


cdef inline void patch_u32(Writer *writer, int64_t at, uint32_t value) noexcept nogil:
    if 0 <= at <= writer.capacity - 4:
        memcpy(writer.out + at, &value, 4)


cdef inline Writer begin_archive(void *out, int64_t capacity, const char *kind, uint32_t version) noexcept nogil:
    cdef Writer writer = writer_into(out, capacity)
    put_bytes(&writer, <const char *>"NORI", TAG)
    put_bytes(&writer, kind, TAG)
    put_u32(&writer, version)
    put_u32(&writer, 0)
    return writer


cdef inline void end_section(Writer *writer) noexcept nogil:
    if writer.section:
        patch_u32(writer, writer.section - 4, writer.length - writer.section)


cdef inline void begin_section(Writer *writer, const char *tag) noexcept nogil:
    """It lasts until the next one, or the end of the archive."""
    end_section(writer)
    put_bytes(writer, tag, TAG)
    put_u32(writer, 0)
    writer.section = writer.length


cdef inline int64_t end_archive(Writer *writer, noripan_error *error) noexcept nogil:
    """The result of a save function: the bytes that the archive takes, or a status."""
    cdef int64_t length = writer.length + CHECKSUM
    if length > UINT32_MAX:
        return fail(error, NORIPAN_PAST_LIMIT, "saving would take {,} bytes, past the limit of 4 GiB", length)
    if writer.out == NULL:
        return length
    cdef int64_t status = check_room(error, "data", writer.capacity, length)
    if status == NORIPAN_OK:
        end_section(writer)
        patch_u32(writer, LENGTH_AT, length)
        put_u64(writer, checksum(writer.out, writer.length))
    return status or length


cdef inline int32_t damaged(const Archive *archive, noripan_error *error, const char *cause) noexcept nogil:
    return refuse(error, "the data of {} is damaged: {}", archive.what, cause)


cdef inline bint is_among(const uint8_t *tag, const char *tags) noexcept nogil:
    while tags[0] and memcmp(tag, tags, TAG):
        tags += TAG + (tags[<int>TAG] != 0)
    return tags[0] != 0


cdef inline bint find_section(const Archive *archive, const char *tag, Reader *reader) noexcept nogil:
    cdef int64_t at = ARCHIVE_HEAD
    reader[0] = Reader(archive.data, 0)
    while at < archive.end:
        if memcmp(archive.data + at, tag, TAG) == 0:
            reader[0] = Reader(archive.data + at + SECTION_HEAD, u32_at(archive.data + at + TAG))
            return True
        at += SECTION_HEAD + <int64_t>u32_at(archive.data + at + TAG)
    return False


cdef inline int32_t check_sections(const Archive *archive, const char *known, noripan_error *error) noexcept nogil:
    cdef int64_t at = ARCHIVE_HEAD
    cdef const uint8_t *tag
    cdef Reader first
    while at < archive.end:
        tag = archive.data + at
        if archive.end - at < SECTION_HEAD or archive.end - at - SECTION_HEAD < u32_at(tag + TAG):
            return damaged(archive, error, "a section runs past its end")
        if is_among(tag, known):
            if find_section(archive, <const char *>tag, &first) and first.at != tag + SECTION_HEAD:
                return damaged(archive, error, "a section comes twice")
        elif not c"a" <= tag[0] <= c"z":
            return refuse(
                error, "the data of {} has a section {c}{c}{c}{c}, which this Noripan does not know: upgrade Noripan",
                archive.what, tag[0], tag[1], tag[2], tag[3],
            )
        at += SECTION_HEAD + <int64_t>u32_at(tag + TAG)
    return NORIPAN_OK


cdef inline int32_t open_archive(
    Archive *archive, const void *data, int64_t size, const char *kind, uint32_t newest, const char *known,
    const char *what, noripan_error *error,
) noexcept nogil:
    """Check all but the content. `known` lists the tags that the caller reads, with a space between them."""
    cdef const uint8_t *head = <const uint8_t *>data
    archive[0] = Archive(head, 0, 0, what)
    if size > 0 and data == NULL:
        return check_given(error, "data", data)
    if size < ARCHIVE_HEAD or memcmp(head, <const char *>"NORI", TAG):
        return refuse(error, "the data is not {}: it does not start as Noripan's stored bytes do", what)
    if memcmp(head + TAG, kind, TAG):
        return refuse(
            error, "the data is not {}: its kind is {c}{c}{c}{c}, not {}", what, head[4], head[5], head[6], head[7],
            kind,
        )
    archive.version, archive.end = u32_at(head + 2 * TAG), size - CHECKSUM
    if archive.version > newest:
        return refuse(
            error, "the data has format version {}, and this Noripan reads up to {}: upgrade Noripan", archive.version,
            newest,
        )
    if u32_at(head + LENGTH_AT) != size:
        return refuse(
            error, "the data of {} is damaged: it has {,} bytes, and was saved with {,}", what, size,
            u32_at(head + LENGTH_AT),
        )
    if archive.version == 0:
        return damaged(archive, error, "its version is 0")
    if archive.end < ARCHIVE_HEAD or load_word(head + archive.end) != checksum(head, archive.end):
        return damaged(archive, error, "its checksum is wrong")
    return check_sections(archive, known, error)


cdef inline int32_t need_section(
    const Archive *archive, const char *tag, Reader *reader, noripan_error *error
) noexcept nogil:
    if find_section(archive, tag, reader):
        return NORIPAN_OK
    return refuse(error, "the data of {} is damaged: it lacks the section {}", archive.what, tag)


cdef inline const uint8_t *take_bytes(Reader *reader, int64_t length) noexcept nogil:
    """Null past the end of the section."""
    if not 0 <= length <= reader.left:
        reader.left = -1
        return NULL
    reader.at += length
    reader.left -= length
    return reader.at - length


cdef inline uint64_t take_number(Reader *reader, int length) noexcept nogil:
    """0 past the end of the section, so that a caller can take its fields and then ask `check_taken` once."""
    cdef uint64_t value = 0
    cdef const uint8_t *at = take_bytes(reader, length)
    if at != NULL:
        memcpy(&value, at, length)
    return value


cdef inline uint8_t take_u8(Reader *reader) noexcept nogil:
    return take_number(reader, 1)


cdef inline uint32_t take_u32(Reader *reader) noexcept nogil:
    return take_number(reader, 4)


cdef inline uint64_t take_u64(Reader *reader) noexcept nogil:
    return take_number(reader, 8)


cdef inline double take_double(Reader *reader) noexcept nogil:
    cdef uint64_t word = take_u64(reader)
    cdef double value
    memcpy(&value, &word, 8)
    return value


cdef inline int32_t check_taken(const Archive *archive, const Reader *reader, noripan_error *error) noexcept nogil:
    return damaged(archive, error, "a section has the wrong length") if reader.left else 0
