#pragma once

#include "base/text.h"
#include "store/metric_store.h"

namespace trainyard {

// Names the series that come from a working folder. A series is named after its tag until another writer uses
// the same tag. Then each gets just enough of a prefix to tell them apart, and stored series are renamed.
class SeriesNames {
public:
    // The writer names of an MLflow store and of W&B's client. Every other writer name is a folder of event
    // files.
    static constexpr auto kMlflowStore = "/mlflow";
    static constexpr auto kWandb = "/wandb";

    SeriesNames(MetricStore& store, const MetricSource& source);

    // Gives the batch's series their names. Call it in the transaction that stores them.
    void apply(const std::string& writer, MetricBatch& batch);
    // Frees a name for a series that the process reports directly, as in its metrics file.
    void reserve(const std::string& name);
    Strings namesOf(const std::string& writer) const;
    // Whether a series was renamed since the last call.
    bool takeRenamed() { return std::exchange(m_renamed, false); }

private:
    // The writer name of everything that the process reports directly.
    static constexpr auto kProcess = "/process";
    using Names = std::map<std::string, std::string>; // by writer

    static Names namesFor(const std::string& tag, Names names);
    void add(const std::string& tag, const std::string& writer);

    MetricStore* m_store;
    MetricSource m_source;
    std::map<std::string, Names> m_tags;
    bool m_renamed = false;
};

} // namespace trainyard
