#include "features/tracking/wandb_file.h"

#include "base/clock.h"
#include "features/tracking/proto_fields.h"
#include "features/tracking/python_json.h"
#include "features/tracking/wandb_media.h"

#include <charconv>

// The numbers below are the field numbers of wandb_internal.proto.
namespace trainyard {
namespace {

Json wandbValueOf(std::string_view text)
{
    double number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    // A whole number may be a seed, which has to keep its digits.
    const bool isPlain = error == std::errc() && end == text.data() + text.size() && std::isfinite(number) &&
                         text.find('.') != std::string_view::npos;
    return isPlain ? Json(number) : parsePythonJson(text);
}

// Puts the items of a history, summary or config record together again.
Json wandbItemsIn(pbf_reader record)
{
    constexpr int kDeepest = 32;
    Json tree = Json::object();
    while (record.next(1, pbf_wire_type::length_delimited)) {
        pbf_reader item = record.get_message();
        const std::string_view text = protoBytesAt(item, 16);
        Json* place = &tree;
        for (int depth = 0; item.next();) {
            if ((item.tag_and_type() != protoField(1) && item.tag_and_type() != protoField(2)) ||
                ++depth > kDeepest) {
                item.skip();
                continue;
            }
            if (!place->is_object())
                *place = Json::object();
            place = &(*place)[item.get_string()];
        }
        if (place != &tree)
            *place = wandbValueOf(text);
    }
    return tree;
}

using NamedValues = std::vector<std::pair<std::string, const Json*>>;

// Nested names get dots, as in W&B's own pages. Names that begin with an underscore are W&B's own.
void flattenWandbValues(const Json& tree, const std::string& prefix, NamedValues& leaves)
{
    for (const auto& [key, value] : tree.get_ref<const Json::object_t&>()) {
        if (prefix.empty() && key.starts_with('_'))
            continue;
        if (value.is_object() && !value.empty() && !value.contains("_type"))
            flattenWandbValues(value, prefix + key + ".", leaves);
        else
            leaves.emplace_back(prefix + key, &value);
    }
}

void addWandbConfig(const pbf_reader& record, api::Texts& config)
{
    const Json tree = wandbItemsIn(record);
    NamedValues leaves;
    flattenWandbValues(tree, {}, leaves);
    for (const auto& [name, value] : leaves)
        config[name] = plainText(*value);
}

std::optional<double> wandbNumberIn(const Json& value)
{
    if (value.is_boolean())
        return value == true ? 1 : 0;
    if (value.is_number() || value == "NaN" || value == "Infinity" || value == "-Infinity")
        return decodeNumber(value);
    return std::nullopt;
}

pbf_reader protoMessageAt(const pbf_reader& message, std::uint32_t number)
{
    const std::string_view bytes = protoBytesAt(message, number);
    return {bytes.data(), bytes.size()};
}

} // namespace

WandbFile::WandbFile(const std::string& name, Place place, std::uint64_t stored)
    : m_place(std::move(place)), m_records(m_place.file), m_stored(stored)
{
    m_run.id = fs::path(name.substr(name.find('-') + 1)).stem();
}

void WandbFile::moveTo(Place place)
{
    m_place = std::move(place);
    m_records.moveTo(m_place.file);
}

std::optional<WandbFile::Piece> WandbFile::read()
{
    // The main thread stores a piece in one go.
    constexpr std::uint64_t kMostRecordBytes = std::uint64_t{1} << 20U;
    constexpr std::size_t kMostMediaBytes = std::size_t{32} << 20U;
    constexpr std::size_t kMostMedia = 500;
    Piece piece;
    std::size_t mediaBytes = 0;
    while (!piece.more) {
        Strings damage;
        auto record = m_waiting ? std::exchange(m_waiting, std::nullopt) : m_records.next(damage);
        if (m_records.cursor() == 0 || isNews())
            std::ranges::move(damage, std::back_inserter(m_faults));
        if (!record)
            break;
        const std::size_t known = piece.media.size();
        try {
            if (!readRecord(*record, piece)) {
                m_waiting = std::move(record);
                break;
            }
        } catch (const protozero::exception&) {
            complain(phrase("a record before byte %1 cannot be read, and is skipped", m_records.cursor()));
        }
        for (const auto& item : std::span(piece.media).subspan(known))
            mediaBytes += item.content.size();
        if (isNews())
            piece.cursor = m_records.cursor();
        else
            piece = {};
        piece.more = piece.cursor >= m_stored + kMostRecordBytes || mediaBytes >= kMostMediaBytes ||
                     piece.media.size() >= kMostMedia;
    }
    if (piece.cursor == 0)
        return std::nullopt;
    m_stored = piece.cursor;
    piece.run = m_run;
    return piece;
}

void WandbFile::finish()
{
    if (m_records.hasRest() && !std::exchange(m_isFinished, true))
        m_faults.push_back(
            phrase("it ends in the middle of a record, after byte %1; what came before is kept",
                   m_records.cursor()));
}

bool WandbFile::readRecord(std::string_view record, Piece& piece)
{
    for (pbf_reader fields(record.data(), record.size()); fields.next();) {
        switch (fields.tag_and_type()) {
        case protoField(2): {
            const pbf_reader history = fields.get_message();
            const Json row = wandbItemsIn(history);
            const Json& step = member(row, "_step");
            m_step = step.is_number_integer() ? step.get<std::int64_t>()
                                              : protoIntegerAt(protoMessageAt(history, 2), 1);
            if (const Json& time = member(row, "_timestamp"); time.is_number() && time > 0)
                m_run.lastTime = time.get<double>();
            return readValues(row, false, piece);
        }
        case protoField(3): {
            // Those with a step or a time only repeat a row of the history.
            const Json summary = wandbItemsIn(fields.get_message());
            return summary.contains("_step") || summary.contains("_timestamp") ||
                   readValues(summary, true, piece);
        }
        case protoField(5):
            addWandbConfig(fields.get_message(), piece.config);
            break;
        case protoField(17):
            readRun(protoBytes(fields), piece);
            break;
        case protoField(18):
            m_run.exitCode = static_cast<int>(protoIntegerAt(fields.get_message(), 1));
            break;
        default:
            fields.skip();
        }
    }
    return true;
}

void WandbFile::readRun(std::string_view record, Piece& piece)
{
    pbf_reader run(record.data(), record.size());
    m_run.project = protoBytesAt(run, 3);
    m_run.name = protoBytesAt(run, 8);
    m_run.notes = protoBytesAt(run, 9);
    m_run.isResumed = m_run.isResumed || protoIntegerAt(run, 18) != 0;
    if (const pbf_reader start = protoMessageAt(run, 17); m_run.started == 0) {
        m_run.started = static_cast<double>(protoIntegerAt(start, 1)) +
                        static_cast<double>(protoIntegerAt(start, 2)) / 1e9;
        m_run.lastTime = std::max(m_run.lastTime, m_run.started);
    }
    addWandbConfig(protoMessageAt(run, 4), piece.config);
    m_run.tags.clear();
    while (run.next(10, pbf_wire_type::length_delimited))
        m_run.tags.push_back(run.get_string());
}

bool WandbFile::readValues(const Json& values, bool isSummary, Piece& piece)
{
    m_run.lastTime = m_run.lastTime > 0 ? m_run.lastTime : now();
    NamedValues leaves;
    flattenWandbValues(values, {}, leaves);
    std::vector<WandbMedia> media;
    for (const auto& [name, value] : leaves) {
        if (!isNews() || wandbNumberIn(*value) || (isSummary && m_history.contains(name)))
            continue;
        for (auto& one :
             value->is_string()
                 ? std::vector{WandbMedia{{.kind = api::MediaKind::Text, .content = plainText(*value)}}}
                 : mediaInWandbValue(*value)) {
            if (m_place.isArriving && !one.file.empty() && !hasWandbMediaArrived(m_place.media, one.file))
                return false;
            std::tie(one.item.name, one.item.at, one.item.time) = std::tie(name, m_step, m_run.lastTime);
            media.push_back(std::move(one));
        }
    }
    for (const auto& [name, value] : leaves) {
        if (const auto number = wandbNumberIn(*value))
            addNumber(name, *number, isSummary, piece);
        else if (!isSummary)
            m_history[name] = NAN;
    }
    for (auto& [item, file] : media) {
        try {
            if (!file.empty())
                item.content = readWandbMedia(m_place.media, file);
            piece.media.push_back(std::move(item));
        } catch (const Error& error) {
            complain(error.what());
        }
    }
    return true;
}

void WandbFile::addNumber(const std::string& name, double value, bool isSummary, Piece& piece)
{
    std::string series = name;
    if (!isSummary) {
        m_history[name] = value;
    } else if (const auto last = m_history.find(name); last != m_history.end()) {
        if (last->second == value || (std::isnan(last->second) && std::isnan(value)))
            return;
        // The script has put another value, such as the best, in the place of the curve's last.
        series = "summary/" + name;
    }
    if (series.empty() || series.size() > kMaxMetricNameBytes)
        complain(phrase("the key '%1' is skipped: a name has 1 to %2 bytes", shortened(series),
                        kMaxMetricNameBytes));
    else
        piece.batch.add(series, {m_step, m_run.lastTime, value});
}

void WandbFile::complain(const std::string& fault)
{
    constexpr int kMostComplaints = 3;
    if (isNews() && ++m_complaints <= kMostComplaints)
        m_faults.push_back(fault);
}

} // namespace trainyard
