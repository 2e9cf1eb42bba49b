#include "editor/column_source.h"

#include "kit/text.h"

namespace trainyard {
namespace {

std::vector<PortRef> tablesFor(const Step& step, const std::string& option)
{
    if (step.uses == "table.read")
        return {{step.id, "table", true}};
    std::vector<PortRef> tables;
    for (const auto& port : step.inputPorts()) {
        const auto link = step.inputs.find(port.name);
        const bool isMeant = step.uses == "table.join" ? (port.name == "right") == (option == "right_on")
                                                       : tables.empty() || step.uses == "table.sql";
        if (isMeant && port.type == PortType::Table && link != step.inputs.end() &&
            !link->second.step.empty())
            tables.push_back({link->second.step, link->second.port, true});
    }
    return tables;
}

} // namespace

OfferedColumns columnsFor(const Step& step, const std::string& option, LivePreviews& previews)
{
    OfferedColumns offered{.whyNone = LivePreviews::tr("Connect a table to list its columns")};
    for (const auto& table : tablesFor(step, option)) {
        const auto preview = previews.at(previews.sourceOfColumns(table));
        offered.whyNone = preview ? LivePreviews::tr("Run up to %1 to list its columns").arg(qs(table.step))
                                  : LivePreviews::tr("Reading the columns…");
        if (preview && preview->page)
            std::ranges::copy(preview->page->columns, std::back_inserter(offered.columns));
    }
    return offered;
}

} // namespace trainyard
