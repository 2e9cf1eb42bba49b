#pragma once

#include "base/files.h"
#include "base/json.h"

#include <array>
#include <fstream>

namespace trainyard {

// A log of limited size, kept in two files. The older file is dropped when the newer one is full.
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

    // Visits the entries, oldest first. Skips lines that a kill has truncated, and lines that `wanted`
    // rejects.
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
