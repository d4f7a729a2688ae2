# The file of a solved table, or of a solve in progress.
#
#   a JSON object | newline | that line's CRC-32 in hex | spaces, up to 4,096 bytes | the values, as in table.pxd
#
# The object's "checksum" is the CRC-32 of the wrapped 64-bit sums of the values, one sum for each row of tiles.
# Sentences call the file "the table", so that a host can put its name there.

from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t, uint64_t
from libc.stdio cimport snprintf
from libc.string cimport memchr, memcmp, strlen

from common.bits cimport load_word
from common.checks cimport check_given, check_least, refuse
from common.context cimport spend
from common.options cimport read_options, write_defaults, write_info
from noripan_api cimport (
    NORIPAN_OK, NORIPAN_UNSET, NORIPAN_YUT_TABLE_HEADER_SIZE, noripan_context, noripan_error, noripan_yut_rules,
    noripan_yut_rules_options, noripan_yut_solver_layout, noripan_yut_table_info, noripan_yut_table_options,
)
from yut.json cimport Text, is_space, is_string, is_word, next_member, read_integer, read_real, skip_spaces
from yut.rule_names cimport (
    CHANCE, CHOICE, COUNT, RULES, TEAMS_RULE, Rule, check_same_game, choice_name, field_of, rule_at,
)
from yut.rules cimport default_rules, read_rules, write_rules
from yut.table cimport check_solvable, check_values_size, lay_out_table

cdef enum:
    VERSION = 1

cdef enum:  # the members of the header's object
    FORMAT_KEY
    VERSION_KEY
    RULES_KEY
    STAGES_LEFT_KEY
    SWEEPS_KEY
    RESIDUAL_KEY
    CHECKSUM_KEY
    KEYS

cdef struct Header:
    noripan_yut_rules_options rules
    noripan_yut_table_info info
    int64_t checksum


cdef uint32_t crc32(uint32_t crc, const void *data, int64_t length) noexcept nogil:
    """That of zlib, four bits at a time."""
    cdef uint32_t[16] steps
    cdef int64_t i
    cdef int _bit
    for i in range(16):
        steps[i] = i
        for _bit in range(4):
            steps[i] = steps[i] >> 1 ^ (0xEDB88320U if steps[i] & 1 else 0U)
    crc = ~crc
    for i in range(length):
        crc ^= (<const uint8_t *>data)[i]
        crc = crc >> 4 ^ steps[crc & 15]
        crc = crc >> 4 ^ steps[crc & 15]
    return ~crc


cdef int64_t checksum_of(
    noripan_context *context, const noripan_yut_solver_layout *layout, const uint8_t *values
) noexcept nogil:
    cdef int64_t word, row_size = <int64_t>layout.blocks * layout.tile_size
    cdef uint64_t total
    cdef uint32_t crc = 0
    cdef int _row, status
    for _row in range(layout.blocks):
        total = 0
        for word in range(row_size // 8):
            total += load_word(values + 8 * word)
        crc = crc32(crc, &total, sizeof(total))
        values += row_size
        status = spend(context, row_size)
        if status != NORIPAN_OK:
            return status
    return crc


cdef int32_t refuse_header(noripan_error *error) noexcept nogil:
    return refuse(error, "the table is damaged: its header cannot be read; delete it and solve again")


cdef bint mentions(Text line, const char *word) noexcept nogil:
    cdef int64_t at, length = strlen(word)
    for at in range(line.end - line.at - length + 1):
        if memcmp(line.at + at, word, length) == 0:
            return True
    return False


cdef bint is_sealed(Text line, Text rest) noexcept nogil:
    cdef char[9] due
    snprintf(due, sizeof(due), "%08x", <unsigned int>crc32(0, line.at, line.end - line.at))
    skip_spaces(&rest)
    while rest.at < rest.end and is_space(rest.end[-1]):
        rest.end -= 1
    return is_word(rest, due)


cdef bint read_rule(Text value, int number, int64_t *field) noexcept nogil:
    cdef Rule rule = rule_at(number)
    cdef int choice
    if rule.kind == CHANCE:
        return read_real(value, <double *>field)
    if rule.kind == COUNT:
        return (number == TEAMS_RULE and is_word(value, "null")) or read_integer(value, field)
    if rule.kind == CHOICE:
        for choice in range(rule.choices):
            if is_string(value, choice_name(rule, choice)):
                field[0] = choice
                return True
        return False
    field[0] = is_word(value, "true") or is_word(value, "1")
    return field[0] != 0 or is_word(value, "false") or is_word(value, "0")


cdef int32_t read_named_rules(noripan_error *error, Text members, noripan_yut_rules_options *rules) noexcept nogil:
    """A rule that is left out has its default."""
    cdef Text key, value
    cdef int number, found = next_member(&members, True, &key, &value)
    rules[0] = default_rules()
    while found == 1:
        number = 0
        while number < RULES and not is_string(key, rule_at(number).name):
            number += 1
        if number == RULES:
            return refuse(error, "the table has a rule that this Noripan does not know: upgrade Noripan")
        if not read_rule(value, number, field_of(rules, number)):
            return refuse_header(error)
        found = next_member(&members, False, &key, &value)
    return refuse_header(error) if found else 0


cdef bint find_members(Text line, Text *values) noexcept nogil:
    """A member that is missing is left empty, and one that is unknown is passed over."""
    cdef const char **names = ["format", "version", "rules", "stages_left", "sweeps", "residual", "checksum"]
    cdef Text key, value
    cdef int number, found = next_member(&line, True, &key, &value)
    for number in range(KEYS):
        values[number] = Text(line.end, line.end)
    while found == 1:
        for number in range(KEYS):
            if is_string(key, names[number]):
                values[number] = value
        found = next_member(&line, False, &key, &value)
    return found == 0


cdef int32_t read_header(noripan_error *error, const char *table, int64_t size, Header *header) noexcept nogil:
    cdef const char *name = "noripan-yut-table"
    cdef const char *end = table + min(<uint64_t>size, <uint64_t>NORIPAN_YUT_TABLE_HEADER_SIZE)
    cdef const char *newline = <const char *>memchr(table, c"\n", end - table)
    cdef Text line = Text(table, end)
    cdef Text[<int>KEYS] values
    cdef int64_t version
    if newline != NULL:
        line.end = newline
    if not mentions(line, name):
        return refuse(error, "the table is not a Yut table; `noripan yut solve --out` writes one")
    if not (
        is_sealed(line, Text(line.end, end)) and find_members(line, values) and is_string(values[<int>FORMAT_KEY], name)
        and read_integer(values[<int>VERSION_KEY], &version) and version > 0
    ):
        return refuse_header(error)
    if version > VERSION:
        return refuse(
            error, "the table has format version {}, and this Noripan reads up to {}: upgrade Noripan", version,
            <int>VERSION,
        )
    if not (
        read_integer(values[<int>STAGES_LEFT_KEY], &header.info.stages_left)
        and read_integer(values[<int>SWEEPS_KEY], &header.info.sweeps)
        and read_real(values[<int>RESIDUAL_KEY], &header.info.residual)
        and read_integer(values[<int>CHECKSUM_KEY], &header.checksum)
    ):
        return refuse_header(error)
    return read_named_rules(error, values[<int>RULES_KEY], &header.rules)


cdef int32_t check_stages(noripan_error *error, int64_t stages_left, int pieces) noexcept nogil:
    """A solve has a stage for each pair of counts of finished pieces."""
    return 0 if 0 <= stages_left <= pieces * (pieces + 1) // 2 else refuse_header(error)


cdef int32_t check_values(
    noripan_context *context, noripan_error *error, const noripan_yut_table_options *options, const Header *header,
    const noripan_yut_rules *rules, const uint8_t *table, int64_t table_size,
) noexcept nogil:
    cdef noripan_yut_solver_layout layout
    lay_out_table(rules, &layout)
    cdef int64_t due = NORIPAN_YUT_TABLE_HEADER_SIZE + layout.values_size
    cdef int64_t size = table_size if options.file_size == NORIPAN_UNSET else options.file_size
    if size != due:
        return refuse(error, "the table is damaged: it has {,} bytes, and should have {,}", size, due)
    if header.info.stages_left and not options.unfinished:
        return refuse(error, "the table is the checkpoint of an unfinished solve; run that solve again to finish it")
    if not options.verify:
        return NORIPAN_OK
    if table_size != due:
        return refuse(error, "verify needs all {,} bytes of the file, and table_size is {,}", due, table_size)
    cdef int64_t checksum = checksum_of(context, &layout, table + <int>NORIPAN_YUT_TABLE_HEADER_SIZE)
    if checksum >= 0 and checksum != header.checksum:
        return refuse(error, "the table is damaged: its values fail their checksum; delete it and solve again")
    return min(checksum, 0)


cdef inline noripan_yut_table_options defaults() noexcept nogil:
    return noripan_yut_table_options(
        struct_size=sizeof(noripan_yut_table_options), rules=NULL, verify=True, unfinished=False,
        file_size=NORIPAN_UNSET,
    )


cdef public int32_t noripan_yut_table_defaults(noripan_yut_table_options *options, int32_t size) noexcept nogil:
    cdef noripan_yut_table_options full = defaults()
    return write_defaults(options, size, &full, sizeof(full))


cdef public int32_t noripan_yut_table_check(
    noripan_context *context, const noripan_yut_table_options *given, const void *table, int64_t table_size,
    noripan_yut_rules_options *rules, noripan_yut_table_info *info, int32_t info_size, noripan_error *error,
) noexcept nogil:
    cdef noripan_yut_table_options options = defaults()
    cdef noripan_yut_rules solved, wanted
    cdef Header header
    cdef int32_t status = (
        read_options(error, given, &options, sizeof(options))
        or check_given(error, "table", table)
        or check_least(error, "table_size", table_size, 0)
        or read_header(error, <const char *>table, table_size, &header)
        or read_rules(error, &header.rules, &solved, NULL)
        or check_stages(error, header.info.stages_left, solved.pieces)
    )
    if status == NORIPAN_OK and options.rules != NULL:
        status = read_rules(error, options.rules, &wanted, NULL) or check_same_game(error, &solved, &wanted)
    return (
        status
        or check_solvable(error, &solved)
        or check_values(context, error, &options, &header, &solved, <const uint8_t *>table, table_size)
        or (write_rules(error, rules, header.rules) if rules != NULL else 0)
        or (write_info(error, "info", info, info_size, &header.info, sizeof(header.info)) if info != NULL else 0)
    )


cdef public int64_t noripan_yut_table_checksum(
    noripan_context *context, const noripan_yut_rules_options *given, const void *values, int64_t values_size,
    noripan_error *error,
) noexcept nogil:
    cdef noripan_yut_rules rules
    cdef noripan_yut_solver_layout layout
    cdef int64_t status = (
        read_rules(error, given, &rules, NULL) or check_solvable(error, &rules) or check_given(error, "values", values)
    )
    if status != NORIPAN_OK:
        return status
    lay_out_table(&rules, &layout)
    status = check_values_size(error, "values", values_size, layout.values_size)
    return status or checksum_of(context, &layout, <const uint8_t *>values)
