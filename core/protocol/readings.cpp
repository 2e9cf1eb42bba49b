#include "protocol/readings.h"

#include "base/text.h"

namespace trainyard {

std::vector<std::pair<std::string, double>> readingValues(const Json& reading)
{
    std::vector<std::pair<std::string, double>> values;
    const auto add = [&](const std::string& name, const Json& value) {
        if (value.is_number())
            values.emplace_back(std::string(kReadingPrefix) + name, value.get<double>());
    };
    for (const auto* field : {"cpu", "memory"})
        add(field, member(reading, field));
    for (const auto& gpu : member(reading, "gpus")) {
        for (const auto* field : {"utilisation", "memory", "power", "temperature"})
            add(phrase("gpu_%1@%2", field, plainText(member(gpu, "uuid"))), member(gpu, field));
    }
    return values;
}

} // namespace trainyard
