#pragma once

#include "contract/media.h"
#include "store/metric_store.h"

namespace trainyard {

// An image or a sound is its file. A table is JSON with `columns` and `data`, and a histogram with `edges`
// and `counts`.
struct LoggedMedia {
    std::string name;
    api::MediaKind kind = api::MediaKind::Image;
    std::int64_t at = 0; // the training step
    double time = 0;
    std::string caption;
    std::string content;
    std::string digest; // takes the place of `content` once that is in the artifact store
};

// What loggers record besides their curves.
class MediaStore {
public:
    explicit MediaStore(Database& database) : m_database(database) {}

    void add(const MetricSource& source, const LoggedMedia& item);
    // Their `step` is left empty.
    std::vector<api::MediaSeries> seriesOf(std::int64_t step);

    struct Items {
        std::int64_t total = 0;
        std::vector<LoggedMedia> last;
    };
    // Returns what the latest attempt logged at the greatest training step up to `at`.
    Items items(std::int64_t step, const std::string& name, api::MediaKind kind, std::int64_t at, int most);

    // A parameter that may change, as those of W&B's config do. One that MLflow's client logs goes before it.
    void setConfig(const MetricSource& source, const std::string& name, const std::string& value);

private:
    Database& m_database;
};

} // namespace trainyard
