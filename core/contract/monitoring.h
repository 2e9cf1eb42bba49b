#pragma once

#include "contract/route.h"

// An endpoint's logged requests, the labels that arrive for them later, and what the two show.
namespace trainyard::api {

struct ListLoggedRequests {
    std::string endpoint;
    Whole<1, 10'000> limit; // default: 100
};

// One line of the request log.
struct LoggedRequest {
    int version = 1; // of this format
    std::string id;
    double time = 0;
    double seconds = 0;
    std::string model;
    std::int64_t modelVersion = 0;
    Json request;
    Json predictions;
};

// The true answer for one row of a request. As in a table, each value may be a text or a number.
struct LateLabel {
    IfSet<Json> id;    // of the request; required
    IfSet<Json> label; // required; null skips this entry
    IfSet<Json> row;   // from 0, if the request had several
    IfSet<Json> time;  // of the request, if several have this id
};

struct LateLabels {
    Required<std::vector<LateLabel>> labels;
};

struct AddLabels {
    std::string endpoint;
    LateLabels body;
};

struct UploadLabels {
    std::string endpoint;
    Required<std::string> name; // of the file
    Upload body;
};

struct LabelReceipt {
    std::int64_t labels = 0; // that were accepted
    std::int64_t unknown = 0;
    std::int64_t ambiguous = 0;
    std::int64_t invalid = 0;
    Strings examples;     // of refusals, with their reasons
    bool sampled = false; // only some requests are logged, so unknown ids are to be expected
};

struct GetLabelledRequests {
    std::string endpoint;
    bool details = false; // adds each request's id, time and answer
};

enum class FindingState : std::uint8_t { Quiet, Alert, NotEnoughData, NoTrainingData };

inline const auto& enumNames(FindingState /*state*/)
{
    static constexpr std::array<std::string_view, 4> kNames = {"quiet", "alert", "not enough data",
                                                               "no training data"};
    return kNames;
}

// How far a feature's live values are from earlier ones. The numbers are there if it is Quiet or Alert.
struct DriftFinding {
    FindingState state = FindingState::NotEnoughData;
    IfSet<double> distance;
    IfSet<double> jensenShannon;
    IfSet<double> lInfinity;
    IfSet<double> pValue;
};

struct FeatureCounts {
    std::vector<std::int64_t> counts; // by bin
    std::int64_t unseen = 0;
    std::int64_t missing = 0;
    std::int64_t rows = 0;
};

struct MonitoredFeature {
    std::string name;
    std::string type;
    bool categorical = false;
    std::vector<Json> bins; // the categories, or each range's lower end, which is null for the first
    std::optional<FeatureCounts> training;
    FeatureCounts live;    // the last window
    FeatureCounts earlier; // the window before that
    DriftFinding skew;     // live against training
    DriftFinding drift;    // live against earlier
};

// The metrics of the labelled requests in one period.
struct LiveScore {
    IfAny<std::string> model; // absent in the history, which covers all versions
    std::int64_t rows = 0;
    double from = 0;
    double to = 0;
    Metrics metrics;
    IfSet<std::string> positive; // the positive class, if there are two
};

// The latest labelled rows against those before them. The rest is there if it is Quiet or Alert.
struct ScoreTrend {
    FindingState state = FindingState::NotEnoughData;
    IfSet<std::string> metric;
    IfSet<double> value;
    IfSet<double> earlier;
    IfSet<std::int64_t> rows;
};

struct EndpointAlert {
    double time = 0;
    std::string model;
    std::string text;
};

struct MonitoringReport {
    std::string model; // the version whose features these are
    double window = 0; // in seconds
    double threshold = 0;
    std::vector<MonitoredFeature> features; // empty for a user's own server
    std::vector<LiveScore> scores;          // by version
    std::vector<LiveScore> history;         // by window, oldest first
    ScoreTrend trend;
    std::vector<EndpointAlert> alerts; // newest first
};

struct GetMonitoring {
    std::string endpoint;
    std::string model; // default: the main version, which also raises any new alerts
};

inline constexpr Route<ListLoggedRequests, std::vector<LoggedRequest>> listLoggedRequests{
    Method::Get, "/endpoints/:endpoint/requests", Role::Runner, "Lists logged requests, newest first"};
inline constexpr Route<AddLabels, LabelReceipt> addLabels{
    Method::Post, "/endpoints/:endpoint/labels", Role::Runner, "Adds the true answers to logged requests"};
inline constexpr Route<UploadLabels, LabelReceipt> uploadLabels{
    Method::Post, "/endpoints/:endpoint/labels", Role::Runner, "Takes the labels from a table file", "name"};
inline constexpr Route<GetLabelledRequests, CsvAnswer> getLabelledCsv{
    Method::Get, "/endpoints/:endpoint/labels", Role::Runner, "The labelled requests as CSV"};
inline constexpr Route<GetLabelledRequests, ParquetAnswer> getLabelledParquet{
    Method::Get, "/endpoints/:endpoint/labels", Role::Runner, "The labelled requests as Parquet",
    "format=parquet"};
inline constexpr Route<GetMonitoring, MonitoringReport> getMonitoring{
    Method::Get, "/endpoints/:endpoint/monitoring", Role::Viewer, "Skew, drift, live scores and alerts"};

} // namespace trainyard::api
