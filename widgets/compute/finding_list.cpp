#include "compute/finding_list.h"

namespace trainyard {

FindingList::FindingList(bool linksRuns) : m_linksRuns(linksRuns)
{
    setObjectName("alerts");
    setAccessibleName(tr("What is wrong"));
    setLayout(new QVBoxLayout);
    layout()->setContentsMargins(Theme::kGap, 6, Theme::kGap, 6);
    hide();
}

void FindingList::addRow()
{
    const std::size_t place = m_rows.size();
    Row row{.text = makeParagraph(),
            .more = makeParagraph({}, "muted"),
            .link = makeButton(tr("Show the run"),
                               [this, place] { emit runWanted(std::string(m_findings.at(place).run)); })};
    row.text->setFont(Theme::font(Theme::kBodyText, true));
    QToolButton* icon = makeIconButton("problem", tr("What is wrong"));
    icon->setIcon(Theme::icon("problem", Tone::Bad));
    icon->setFocusPolicy(Qt::NoFocus);
    icon->setAttribute(Qt::WA_TransparentForMouseEvents);
    QWidget* texts = makeColumn({row.text, row.more});
    row.whole = makeRow({icon, texts, row.link});
    static_cast<QBoxLayout*>(row.whole->layout())->setStretchFactor(texts, 1);
    layout()->addWidget(row.whole);
    m_rows.push_back(row);
}

void FindingList::present(const std::vector<api::Finding>& findings, bool namesSteps)
{
    m_findings = findings;
    for (; m_rows.size() > findings.size(); m_rows.pop_back())
        delete m_rows.back().whole;
    while (m_rows.size() < findings.size())
        addRow();
    QStringList all;
    for (std::size_t i = 0; i < findings.size(); ++i) {
        const api::Finding& finding = findings[i];
        m_rows[i].text->setText(namesSteps ? tr("%1: %2").arg(qs(finding.step), qs(finding.text))
                                           : qs(finding.text));
        m_rows[i].more->setText(qs(finding.evidence) + ' ' + qs(finding.advice));
        m_rows[i].link->setVisible(m_linksRuns && !finding.run.empty());
        all << qs(api::wholeText(finding));
    }
    setAccessibleDescription(all.join('\n'));
    setVisible(!findings.empty());
}

} // namespace trainyard
