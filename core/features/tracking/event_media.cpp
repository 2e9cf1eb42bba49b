#include "features/tracking/event_media.h"

#include <algorithm>

// The numbers are the field numbers of TensorFlow's summary.proto, histogram.proto and tensor.proto.
namespace trainyard {
namespace {

LoggedMedia summaryItem(api::MediaKind kind, std::string_view content, std::string_view caption = {})
{
    return {.kind = kind, .caption = std::string(caption), .content = std::string(content)};
}

LoggedMedia summaryHistogram(const std::vector<double>& edges, const std::vector<double>& counts)
{
    return summaryItem(api::MediaKind::Histogram, jsonText({{"edges", edges}, {"counts", counts}}));
}

template <typename T>
std::vector<double> packedNumbers(std::string_view bytes)
{
    std::vector<double> numbers;
    for (; bytes.size() >= sizeof(T); bytes.remove_prefix(sizeof(T)))
        numbers.push_back(littleEndian<T>(bytes));
    return numbers;
}

// It has each bucket's right edge, and the last may be the greatest double.
LoggedMedia histogramOfBuckets(const pbf_reader& message)
{
    const auto numberAt = [&](std::uint32_t number) {
        pbf_reader fields = message;
        return fields.next(number, pbf_wire_type::fixed64) ? fields.get_double() : 0;
    };
    const double least = numberAt(1);
    const double greatest = numberAt(2);
    std::vector<double> edges = packedNumbers<double>(protoBytesAt(message, 6));
    for (double& edge : edges)
        edge = std::max(least, std::min(edge, greatest));
    edges.insert(edges.begin(), least);
    return summaryHistogram(edges, packedNumbers<double>(protoBytesAt(message, 7)));
}

// Each row is a left edge, a right edge and a count.
LoggedMedia histogramOfTensor(const pbf_reader& tensor)
{
    const bool isSingle = protoIntegerAt(tensor, 1) == 1;
    std::string_view bytes = protoBytesAt(tensor, 4);
    bytes = bytes.empty() ? protoBytesAt(tensor, isSingle ? 5 : 6) : bytes;
    const std::vector<double> numbers = isSingle ? packedNumbers<float>(bytes) : packedNumbers<double>(bytes);
    std::vector<double> edges;
    std::vector<double> counts;
    for (std::size_t row = 0; row + 3 <= numbers.size(); row += 3) {
        if (row == 0)
            edges.push_back(numbers[0]);
        edges.push_back(numbers[row + 1]);
        counts.push_back(numbers[row + 2]);
    }
    return summaryHistogram(edges, counts);
}

std::vector<LoggedMedia> mediaInTensor(pbf_reader tensor, const std::string& plugin)
{
    if (plugin == "histograms")
        return {histogramOfTensor(tensor)};
    std::vector<std::string_view> texts;
    while (tensor.next(8, pbf_wire_type::length_delimited))
        texts.push_back(protoBytes(tensor));
    std::vector<LoggedMedia> media;
    for (std::size_t place = 0; place < texts.size(); ++place) {
        // Images come after their width and height, and each sound before its label.
        if (plugin == "images" && place >= 2)
            media.push_back(summaryItem(api::MediaKind::Image, texts[place]));
        else if (plugin == "audio" && place % 2 == 1)
            media.push_back(summaryItem(api::MediaKind::Audio, texts[place - 1], texts[place]));
        else if (plugin == "text")
            media.push_back(summaryItem(api::MediaKind::Text, texts[place]));
    }
    return media;
}

} // namespace

std::vector<LoggedMedia> mediaInSummaryValue(pbf_reader value, const std::string& plugin)
{
    while (value.next()) {
        switch (value.tag_and_type()) {
        case protoField(4):
            return {summaryItem(api::MediaKind::Image, protoBytesAt(value.get_message(), 4))};
        case protoField(5):
            return {histogramOfBuckets(value.get_message())};
        case protoField(6):
            return {summaryItem(api::MediaKind::Audio, protoBytesAt(value.get_message(), 4))};
        case protoField(8):
            return mediaInTensor(value.get_message(), plugin);
        default:
            value.skip();
        }
    }
    return {};
}

} // namespace trainyard
