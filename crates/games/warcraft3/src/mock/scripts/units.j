// Units, groups and items.

function CreateNUnitsAtLoc takes integer count, integer id, player p, location at, real facing returns group
    call GroupClear(bj_lastCreatedGroup)
    loop
        exitwhen count <= 0
        set bj_lastCreatedUnit = CreateUnitAtLoc(p, id, at, facing)
        call GroupAddUnit(bj_lastCreatedGroup, bj_lastCreatedUnit)
        set count = count - 1
    endloop
    return bj_lastCreatedGroup
endfunction

function CreateNUnitsAtLocFacingLocBJ takes integer count, integer id, player p, location at, location toward returns group
    return CreateNUnitsAtLoc(count, id, p, at, AngleBetweenPoints(at, toward))
endfunction

function GetLastCreatedUnit takes nothing returns unit
    return bj_lastCreatedUnit
endfunction

function GetUnitStateSwap takes unitstate state, unit u returns real
    return GetUnitState(u, state)
endfunction

function GetUnitLifePercent takes unit u returns real
    return 100 * GetWidgetLife(u) / RMaxBJ(1, GetUnitState(u, UNIT_STATE_MAX_LIFE))
endfunction

function SetUnitLifePercentBJ takes unit u, real percent returns nothing
    call SetWidgetLife(u, percent * GetUnitState(u, UNIT_STATE_MAX_LIFE) / 100)
endfunction

function SetUnitManaBJ takes unit u, real mana returns nothing
    call SetUnitState(u, UNIT_STATE_MANA, mana)
endfunction

function IsUnitAliveBJ takes unit u returns boolean
    return GetWidgetLife(u) > 0
endfunction

function GetUnitAbilityLevelSwapped takes integer id, unit u returns integer
    return GetUnitAbilityLevel(u, id)
endfunction

function UnitApplyTimedLifeBJ takes real seconds, integer buffId, unit u returns nothing
    call UnitApplyTimedLife(u, buffId, seconds)
endfunction

// 0 is the good ones and 1 the bad.
function UnitRemoveBuffsBJ takes integer which, unit u returns nothing
    call UnitRemoveBuffs(u, which != 1, which != 0)
endfunction

function ExplodeUnitBJ takes unit u returns nothing
    call SetUnitExploded(u, true)
    call KillUnit(u)
endfunction

function UnitDamageTargetBJ takes unit by, unit u, real amount, attacktype attack, damagetype damage returns boolean
    return UnitDamageTarget(by, u, amount, true, false, attack, damage, null)
endfunction

function UnitDamagePointLoc takes unit by, real delay, real reach, location at, real amount, attacktype attack, damagetype damage returns boolean
    return UnitDamagePoint(by, delay, reach, GetLocationX(at), GetLocationY(at), amount, true, false, attack, damage, null)
endfunction

// With 0 the new unit has the old one's life, with 1 its share of life, and otherwise all of its own.
function ReplaceUnitBJ takes unit old, integer id, integer how returns unit
    local integer slot = 0
    call ShowUnit(old, false)
    set bj_lastReplacedUnit = CreateUnitAtLoc(GetOwningPlayer(old), id, GetUnitLoc(old), GetUnitFacing(old))
    if how == 0 then
        call SetWidgetLife(bj_lastReplacedUnit, GetWidgetLife(old))
    elseif how == 1 then
        call SetUnitLifePercentBJ(bj_lastReplacedUnit, GetUnitLifePercent(old))
    endif
    call SetResourceAmount(bj_lastReplacedUnit, GetResourceAmount(old))
    call SetHeroXP(bj_lastReplacedUnit, GetHeroXP(old), false)
    loop
        exitwhen slot == UnitInventorySize(old)
        call UnitAddItem(bj_lastReplacedUnit, UnitRemoveItemFromSlot(old, slot))
        set slot = slot + 1
    endloop
    call RemoveUnit(old)
    return bj_lastReplacedUnit
endfunction

function RescueUnitBJ takes unit u, player by, boolean recolour returns nothing
    call SetUnitOwner(u, by, recolour)
endfunction

function MusterAllowRescue takes nothing returns nothing
    call SetUnitRescuable(MusterUnit, GetEnumPlayer(), MusterSeen == 1)
endfunction

function MakeUnitRescuableToForceBJ takes unit u, boolean rescuable, force by returns nothing
    set MusterUnit = u
    set MusterSeen = 0
    if rescuable then
        set MusterSeen = 1
    endif
    call ForForce(by, function MusterAllowRescue)
endfunction

function String2OrderIdBJ takes string name returns integer
    return OrderId(name)
endfunction

function IssueBuildOrderByIdLocBJ takes unit worker, integer id, location at returns boolean
    return IssuePointOrderByIdLoc(worker, id, at)
endfunction

function ForGroupBJ takes group g, code action returns nothing
    set bj_wantDestroyGroup = false
    call ForGroup(g, action)
endfunction

function CountUnitsInGroup takes group g returns integer
    return BlzGroupGetSize(g)
endfunction

function GroupPickRandomUnit takes group g returns unit
    return BlzGroupUnitAt(g, GetRandomInt(1, BlzGroupGetSize(g)) - 1)
endfunction

function MusterCountLiving takes nothing returns nothing
    if IsUnitAliveBJ(GetEnumUnit()) then
        set MusterSeen = MusterSeen + 1
    endif
endfunction

function IsUnitGroupDeadBJ takes group g returns boolean
    set MusterSeen = 0
    call ForGroup(g, function MusterCountLiving)
    return MusterSeen == 0
endfunction

function GetUnitsOfPlayerAll takes player p returns group
    local group all = CreateGroup()
    call GroupEnumUnitsOfPlayer(all, p, null)
    return all
endfunction

function GetRandomSubGroupEnum takes nothing returns nothing
    if GetRandomInt(1, bj_randomSubGroupTotal) <= bj_randomSubGroupWant then
        set bj_randomSubGroupWant = bj_randomSubGroupWant - 1
        call GroupAddUnit(bj_randomSubGroupGroup, GetEnumUnit())
    endif
    set bj_randomSubGroupTotal = bj_randomSubGroupTotal - 1
endfunction

function MusterIsOfType takes integer id returns boolean
    return GetUnitTypeId(GetFilterUnit()) == id
endfunction

function IssueHauntOrderAtLocBJFilter takes nothing returns boolean
    return MusterIsOfType('ngol')
endfunction

function GetUnitsOfTypeIdAllFilter takes nothing returns boolean
    return MusterIsOfType(bj_groupEnumTypeId)
endfunction

function GetUnitsOfPlayerAndTypeIdFilter takes nothing returns boolean
    return MusterIsOfType(bj_groupEnumTypeId)
endfunction

function LivingPlayerUnitsOfTypeIdFilter takes nothing returns boolean
    return MusterIsOfType(bj_livingPlayerUnitsTypeId) and IsUnitAliveBJ(GetFilterUnit())
endfunction

function GetUnitsInRectOfPlayerFilter takes nothing returns boolean
    return IsUnitOwnedByPlayer(GetFilterUnit(), bj_groupEnumOwningPlayer)
endfunction

function CreateItemLoc takes integer id, location at returns item
    set bj_lastCreatedItem = CreateItem(id, GetLocationX(at), GetLocationY(at))
    return bj_lastCreatedItem
endfunction

function UnitAddItemByIdSwapped takes integer id, unit u returns item
    set bj_lastCreatedItem = UnitAddItemById(u, id)
    return bj_lastCreatedItem
endfunction

function SetItemPositionLoc takes item i, location at returns nothing
    call SetItemPosition(i, GetLocationX(at), GetLocationY(at))
endfunction

function UnitDropItemPointLoc takes unit u, item i, location at returns boolean
    return UnitDropItemPoint(u, i, GetLocationX(at), GetLocationY(at))
endfunction

function UnitItemInSlotBJ takes unit u, integer slot returns item
    return UnitItemInSlot(u, slot - 1)
endfunction

function GetItemOfTypeFromUnitBJ takes unit u, integer id returns item
    local integer slot = 0
    loop
        exitwhen slot == 6 or GetItemTypeId(UnitItemInSlot(u, slot)) == id
        set slot = slot + 1
    endloop
    return UnitItemInSlot(u, slot)
endfunction

function UnitHasItemOfTypeBJ takes unit u, integer id returns boolean
    return GetItemOfTypeFromUnitBJ(u, id) != null
endfunction

function EnumItemsInRectBJ takes rect r, code action returns nothing
    call EnumItemsInRect(r, null, action)
endfunction

function WidgetDropItem takes widget from, integer id returns item
    return CreateItem(id, GetWidgetX(from) + GetRandomReal(-32, 32), GetWidgetY(from) + GetRandomReal(-32, 32))
endfunction

function SaveDyingWidget takes nothing returns nothing
    set bj_lastDyingWidget = GetTriggerWidget()
endfunction
function UnitDropItem takes unit from, integer id returns item
    return WidgetDropItem(from, id)
endfunction

function UpdateEachStockBuildingEnum takes nothing returns nothing
    call AddItemToStock(GetEnumUnit(), ChooseRandomItemEx(bj_stockPickedItemType, bj_stockPickedItemLevel), 1, 1)
endfunction

function RemovePurchasedItem takes nothing returns nothing
    call RemoveItemFromStock(GetSellingUnit(), GetItemTypeId(GetSoldItem()))
endfunction
