#include "features/vertex/kubeflow_lists.h"

#include "features/vertex/messages.h"

namespace trainyard::vertex {
namespace {

std::string kubeflowField(const std::string& key)
{
    static const Strings known = {
        "display_name",        "description",     "created_at", "finished_at",   "state",
        "storage_state",       "status",          "run_id",     "experiment_id", "pipeline_id",
        "pipeline_version_id", "recurring_run_id"};
    if (key != "name" && !contains(known, key))
        throw badInput(
            phrase("Trainyard cannot filter or sort by '%1'. It can by %2.", shortened(key), join(known)));
    return key == "name" ? "display_name" : key;
}

bool meets(const Json& item, const Json& predicate)
{
    const std::string own = textAt(item, kubeflowField(textAt(predicate, "key")));
    const std::string wanted = textAt(predicate, "stringValue") + textAt(predicate, "timestampValue");
    const std::map<std::string, bool> outcomes = {{"EQUALS", own == wanted},
                                                  {"NOT_EQUALS", own != wanted},
                                                  {"GREATER_THAN", own > wanted},
                                                  {"GREATER_THAN_EQUALS", own >= wanted},
                                                  {"LESS_THAN", own < wanted},
                                                  {"LESS_THAN_EQUALS", own <= wanted},
                                                  {"IN", contains(at(predicate, "stringValues.values"), own)},
                                                  {"IS_SUBSTRING", own.find(wanted) != std::string::npos}};
    const auto outcome =
        outcomes.find(enumAt(predicate, "operation",
                             {"", "EQUALS", "NOT_EQUALS", "GREATER_THAN", "", "GREATER_THAN_EQUALS",
                              "LESS_THAN", "LESS_THAN_EQUALS", "IN", "IS_SUBSTRING"}));
    if (outcome == outcomes.end())
        throw badInput("A predicate of the filter has no known `operation`.");
    return outcome->second;
}

} // namespace

Json kubeflowPage(const Request& request, const std::string& field, std::vector<Json> items)
{
    const Json filter = request.text("filter").empty()
                            ? Json()
                            : withCamelKeys(parseJson(request.text("filter"), "The filter"));
    const std::string experiment = request.text("experiment_id");
    std::erase_if(items, [&](const Json& item) {
        return item.is_null() || (!experiment.empty() && textAt(item, "experiment_id") != experiment) ||
               !std::ranges::all_of(member(filter, "predicates"), std::bind_front(meets, std::cref(item)));
    });
    const Strings order = split(trimmed(request.text("sort_by")), ' ');
    const std::string key = order.front().empty() ? "created_at" : kubeflowField(order.front());
    std::ranges::stable_sort(items, {}, [&](const Json& item) { return textAt(item, key); });
    if (lowered(order.back()) == "desc")
        std::ranges::reverse(items);

    const auto count = std::ssize(items);
    const auto first =
        std::clamp<std::int64_t>(parseInteger(request.text("page_token")).value_or(0), 0, count);
    const auto size = std::min<std::int64_t>(parseInteger(request.text("page_size")).value_or(0), count);
    const auto end = std::min(count, first + (size > 0 ? size : 20));
    Json page = {{"total_size", count}};
    // The client tells an empty list by its absence.
    if (end > first)
        page[field] = std::vector(items.begin() + first, items.begin() + end);
    if (end < count)
        page["next_page_token"] = toText(end);
    return page;
}

} // namespace trainyard::vertex
