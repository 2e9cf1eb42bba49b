#!/bin/sh
# deliver.sh MONTH [FOLDER]: stands in for a monthly export. It cuts month 1, 2 or 3 out of the churn sample's
# table, numbers the customers, and renames the file into the folder, so that nobody sees half of it.
set -eu
here=$(dirname "$0")
folder=${2:-$here/months}
case ${1:-} in
1) first=1 last=400 ;;
2) first=401 last=4600 ;;
3) first=4601 last=5000 ;;
*) echo "usage: deliver.sh 1|2|3 [FOLDER]" >&2 && exit 2 ;;
esac
awk -v first="$first" -v last="$last" '
    NR == 1 { print "customer," $0 }
    NR > first && NR <= last + 1 { print NR - 1 "," $0 }
' <"$here/../churn/churn.csv" >"$folder/.month-$1"
mv "$folder/.month-$1" "$folder/month-$1.csv"
