#pragma once

#include "base/files.h"
#include "base/json.h"

#include <array>
#include <fstream>

namespace trainyard {

// Lines in two files, which together stay within a size: the older is dropped when the newer is full.
class CappedLog {
public:
    explicit CappedLog(fs::path file) : m_file(std::move(file)) {}

    void append(std::string_view lines, double maxBytes) const
    {
        if (static_cast<double>(sizeOrZero(m_file) + lines.size()) > maxBytes / 2 && fs::exists(m_file))
            fs::rename(m_file, earlier());
        if (static_cast<double>(lines.size()) <= maxBytes / 2)
            appendToFile(m_file, lines);
    }

    // Oldest first. A line that a kill has cut short is passed over, and so is one that `wanted` turns down.
    void forEach(const std::function<void(const Json&)>& visit,
                 const std::function<bool(std::string_view)>& wanted = {}) const
    {
        std::array files{std::ifstream(earlier()), std::ifstream(m_file)};
        for (auto& file : files) {
            for (std::string line; std::getline(file, line);) {
                if (wanted && !wanted(line))
                    continue;
                if (const Json entry = Json::parse(line, nullptr, false); entry.is_object())
                    visit(entry);
            }
        }
    }

private:
    fs::path earlier() const { return m_file.native() + ".1"; }

    fs::path m_file;
};

} // namespace trainyard
