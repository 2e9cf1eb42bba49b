#include "runs/leaderboard.h"

#include "kit/text.h"
#include "kit/theme.h"
#include "protocol/trainer_orders.h"

namespace trainyard {

Leaderboard::Leaderboard()
{
    setAccessibleName(tr("Leaderboard"));
    setHeaderLabels({tr("Model"), tr("Loss out of fold"), tr("Weight in the ensemble")});
    headerItem()->setToolTip(
        1, tr("The log loss, or for a quantity the root mean squared error. Lower is better."));
    setRootIsDecorated(false);
    setColumnWidth(0, 220);
    setColumnWidth(1, 150);
}

void Leaderboard::present(const api::Metrics& metrics)
{
    std::multimap<double, std::string> members;
    for (const auto& [name, value] : metrics) {
        if (name.starts_with(kMemberLossPrefix))
            members.emplace(std::isnan(value) ? HUGE_VAL : static_cast<double>(value),
                            name.substr(std::strlen(kMemberLossPrefix)));
    }
    clear();
    if (members.empty() || !metrics.contains("loss")) {
        (new QTreeWidgetItem(this, {tr("Each model appears here as soon as it is trained.")}))
            ->setFirstColumnSpanned(true);
        return;
    }
    auto* whole = new QTreeWidgetItem(this, {tr("Ensemble"), metricText(metrics.at("loss"))});
    for (const int part : {0, 1})
        whole->setFont(part, Theme::font(Theme::kBodyText, true));
    for (const auto& [loss, name] : members) {
        const auto weight = metrics.find(kMemberWeightPrefix + name);
        const bool counts = weight != metrics.end() && weight->second > 0;
        auto* item = new QTreeWidgetItem(
            this, {qs(name), metricText(loss),
                   counts ? QString::number(std::lround(100 * weight->second)) + QLocale().percent()
                          : tr("not used")});
        if (!counts)
            item->setForeground(2, Theme::colour(Tone::Muted));
    }
}

} // namespace trainyard
