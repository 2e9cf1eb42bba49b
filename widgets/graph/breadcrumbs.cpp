#include "graph/breadcrumbs.h"

#include "client/run_requests.h"

#include <QAbstractItemView>

namespace trainyard {
namespace {

// Nothing until the run knows it.
std::optional<int> iterationCount(const api::Step* loop)
{
    return loop && loop->details.iterations ? std::optional(loop->details.iterations->total) : std::nullopt;
}

} // namespace

Breadcrumbs::Breadcrumbs(RunWatch& run) : m_run(run)
{
    setObjectName("toolbar");
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_row->setContentsMargins(6, 4, 6, 4);
    m_row->setSpacing(4);
    m_relisting.setSingleShot(true);
    m_relisting.setInterval(250);
    connect(&m_relisting, &QTimer::timeout, this, &Breadcrumbs::listIterations);
    const auto relist = [this] {
        if (!m_choosers.empty() && !m_relisting.isActive())
            m_relisting.start();
    };
    connect(&run, &RunWatch::runChanged, this, relist);
    connect(&run, &RunWatch::stepChanged, this, relist);
    hide();
}

void Breadcrumbs::present(const Pipeline& whole, const GroupPath& groupPath)
{
    m_items.clear();
    const Pipeline* around = &whole;
    for (const auto& stop : groupPath.stops) {
        const Group& group = *around->find(stop.group)->group;
        m_items.push_back(group.items);
        around = &group.body;
    }
    const auto shapeOf = [](GroupPath shown) {
        for (auto& stop : shown.stops)
            stop.iteration = stop.iteration ? std::optional<std::size_t>(0) : std::nullopt;
        return shown;
    };
    const bool retitled =
        std::exchange(m_title, qs(shortened(whole.name, 30))) != qs(shortened(whole.name, 30));
    if (shapeOf(std::exchange(m_groupPath, groupPath)) != shapeOf(groupPath) || retitled)
        rebuild();
    listIterations();
    setVisible(!groupPath.stops.empty());
}

GroupPath Breadcrumbs::into(const std::string& group) const
{
    GroupPath deeper = m_groupPath;
    deeper.stops.push_back({group});
    const std::string name = m_groupPath.prefix() + group;
    const int total = iterationCount(m_run.step(name)).value_or(0);
    for (const State wanted : {State::Failed, State::Rejected, State::Running}) {
        for (int number = 0; number < total && !deeper.stops.back().iteration; ++number) {
            const api::Step* iteration = m_run.step(phrase("%1[%2]", name, number));
            if (iteration && iteration->state == wanted)
                deeper.stops.back().iteration = number;
        }
    }
    return deeper;
}

void Breadcrumbs::leaveInnermost()
{
    if (!m_groupPath.stops.empty())
        leaveTo(m_groupPath.stops.size() - 1);
}

void Breadcrumbs::leaveTo(std::size_t depth)
{
    GroupPath outer = m_groupPath;
    outer.stops.resize(depth);
    emit groupPathWanted(outer, std::string(m_groupPath.stops[depth].group));
}

void Breadcrumbs::rebuild()
{
    // This may be running inside a signal of one of them.
    while (const std::unique_ptr<QLayoutItem> item{m_row->takeAt(0)}) {
        if (QWidget* widget = item->widget()) {
            widget->hide();
            widget->deleteLater();
        }
    }
    m_choosers.clear();
    for (std::size_t depth = 0; depth < m_groupPath.stops.size(); ++depth) {
        const auto& stops = m_groupPath.stops;
        m_row->insertWidget(m_row->count() - (depth > 0 && stops[depth - 1].iteration ? 1 : 0),
                            makeButton(
                                withoutMnemonics(depth == 0 ? m_title : qs(stops[depth - 1].group)),
                                [this, depth] { leaveTo(depth); }, "link"));
        m_row->addWidget(makeLabel(QStringLiteral("›"), "muted"));
        if (depth + 1 == stops.size())
            m_row->addWidget(makeLabel(qs(stops[depth].group), "strong"));
        if (!stops[depth].iteration)
            continue;
        auto* chooser = m_choosers[depth] = new ComboBox;
        chooser->setAccessibleName(tr("Iteration of %1").arg(qs(stops[depth].group)));
        chooser->setFixedWidth(230);
        connect(chooser, &QComboBox::activated, this, [this, depth](int number) {
            GroupPath chosen = m_groupPath;
            chosen.stops[depth].iteration = number;
            emit groupPathWanted(chosen, {});
        });
        m_row->addWidget(chooser);
    }
    m_row->addStretch();
}

void Breadcrumbs::listIterations()
{
    for (const auto& [depth, chooser] : m_choosers) {
        const GroupPath::Stop& stop = m_groupPath.stops[depth];
        const std::string loop = GroupPath{{m_groupPath.stops.begin(),
                                            m_groupPath.stops.begin() + static_cast<std::ptrdiff_t>(depth)}}
                                     .prefix() +
                                 stop.group;
        const Json& known = m_items[depth];
        const int count = iterationCount(m_run.step(loop)).value_or(static_cast<int>(known.size()));
        while (chooser->count() > count)
            chooser->removeItem(chooser->count() - 1);
        for (int number = 0; number < count; ++number) {
            const api::Step* iteration = m_run.step(phrase("%1[%2]", loop, number));
            const auto index = static_cast<std::size_t>(number);
            const Json item = iteration && iteration->details.item ? *iteration->details.item
                              : index < known.size()               ? known[index]
                                                                   : Json();
            const StateLook look =
                iteration ? Theme::look(iteration->state) : StateLook{"pending", {}, Tone::Muted};
            QStringList parts{tr("[%1] %2")
                                  .arg(number)
                                  .arg(item.is_null() ? QString() : qs(shortened(plainText(item), 40)))
                                  .simplified(),
                              look.word};
            parts.removeAll(QString());
            if (number == chooser->count())
                chooser->addItem({});
            if (const QString text = parts.join(QStringLiteral(" · ")); text != chooser->itemText(number)) {
                chooser->setItemText(number, text);
                chooser->setItemIcon(number, Theme::icon(look.icon, look.tone));
            }
        }
        chooser->setVisible(count > 0);
        if (!chooser->view()->isVisible())
            chooser->setCurrentIndex(static_cast<int>(stop.iteration.value_or(0)));
    }
}

} // namespace trainyard
