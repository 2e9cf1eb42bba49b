#pragma once

#include "model_format/manifest.h"

namespace trainyard {

enum class ColumnType : std::uint8_t { Text, Integer, Number, Boolean, Date, Timestamp };

// Returns the type's name as in table.read's `types`.
std::string nameOf(ColumnType type);
std::string duckType(ColumnType type);

// What is settled about a column before its values are seen.
struct ColumnRequest {
    std::optional<ColumnType> type;
    bool named = false;               // whether `types` names it
    Notation chosen;                  // set by the options; no value may contradict it
    const Feature* learned = nullptr; // the model's feature; its notation settles what is ambiguous
};

// What table.read's options ask for and, with an input `model`, what that model needs.
class ReadingOptions {
public:
    explicit ReadingOptions(const WorkerJob& job);

    const WorkerJob& job() const { return m_job; }
    bool isForModel() const { return m_job.inputs.contains("model"); }
    // Whether the model has categories that differ in padding alone.
    bool needsPadding() const { return m_needsPadding; }
    // Returns a request for each name. Throws if `types` names a column that is not among them.
    std::vector<ColumnRequest> requestsFor(const Strings& names) const;

private:
    const WorkerJob& m_job;
    Notation m_chosen;
    std::map<std::string, Feature> m_learned; // by name in lower case, with the target
    bool m_needsPadding = false;
};

} // namespace trainyard
