// The standard melee. Its figures are those of the game's manual.

function MusterForContenders takes code action returns nothing
    local force contenders = CreateForce()
    call ForceEnumPlayers(contenders, null)
    call ForForce(contenders, action)
endfunction

function MusterHome takes nothing returns location
    return GetStartLocationLoc(GetPlayerStartLocation(GetEnumPlayer()))
endfunction

function MeleeStartingVisibility takes nothing returns nothing
    call SetTimeOfDay(8)
endfunction

function MusterLimitHeroes takes nothing returns nothing
    local string heroes = "HamgHmkgHpalHblmOblaOfarOtchOshdEdemEkeeEmooEwarUdeaUdreUlicUcrlNpbmNbrnNngsNplhNbstNalcNtinNfir"
    local integer from = 0
    call SetPlayerTechMaxAllowed(GetEnumPlayer(), 'HERO', 3)
    loop
        exitwhen from == StringLength(heroes)
        call SetPlayerTechMaxAllowed(GetEnumPlayer(), UnitId("custom_" + SubString(heroes, from, from + 4)), 1)
        set from = from + 4
    endloop
endfunction

function MeleeStartingHeroLimit takes nothing returns nothing
    call MusterForContenders(function MusterLimitHeroes)
endfunction

function MusterEquipHero takes nothing returns nothing
    local unit hero = GetTrainedUnit()
    local integer slot
    if hero == null then
        set hero = GetSoldUnit()
    endif
    set slot = GetPlayerId(GetOwningPlayer(hero))
    set MusterHeroesEquipped[slot] = MusterHeroesEquipped[slot] + 1
    if MusterHeroesEquipped[slot] == 1 or VersionGet() == VERSION_REIGN_OF_CHAOS then
        call UnitAddItemById(hero, 'stwp')
    endif
endfunction

function MeleeTrainedUnitIsHeroBJFilter takes nothing returns boolean
    return IsUnitType(GetFilterUnit(), UNIT_TYPE_HERO)
endfunction

function MeleeGrantHeroItems takes nothing returns nothing
    local trigger t = CreateTrigger()
    local boolexpr heroes = Filter(function MeleeTrainedUnitIsHeroBJFilter)
    local integer slot = 0
    loop
        exitwhen slot == bj_MAX_PLAYERS
        call TriggerRegisterPlayerUnitEvent(t, Player(slot), EVENT_PLAYER_UNIT_TRAIN_FINISH, heroes)
        set slot = slot + 1
    endloop
    call TriggerRegisterPlayerUnitEvent(t, Player(PLAYER_NEUTRAL_PASSIVE), EVENT_PLAYER_UNIT_SELL, heroes)
    call TriggerAddAction(t, function MusterEquipHero)
endfunction

function MusterEndow takes nothing returns nothing
    local integer gold = 500
    local integer lumber = 150
    if VersionGet() == VERSION_REIGN_OF_CHAOS then
        set gold = 750
        set lumber = 200
    endif
    call SetPlayerState(GetEnumPlayer(), PLAYER_STATE_RESOURCE_GOLD, gold)
    call SetPlayerState(GetEnumPlayer(), PLAYER_STATE_RESOURCE_LUMBER, lumber)
endfunction

function MeleeStartingResources takes nothing returns nothing
    call MusterForContenders(function MusterEndow)
endfunction

function MusterRemoveIfWild takes nothing returns boolean
    local unit u = GetFilterUnit()
    local integer slot = GetPlayerId(GetOwningPlayer(u))
    if slot == PLAYER_NEUTRAL_AGGRESSIVE or (slot == PLAYER_NEUTRAL_PASSIVE and not IsUnitType(u, UNIT_TYPE_STRUCTURE)) then
        call RemoveUnit(u)
    endif
    return false
endfunction

function MusterClearHome takes nothing returns nothing
    call GroupEnumUnitsInRangeOfLoc(CreateGroup(), MusterHome(), 1500, Filter(function MusterRemoveIfWild))
endfunction

function MeleeClearExcessUnits takes nothing returns nothing
    call MusterForContenders(function MusterClearHome)
endfunction

function MusterNoteMine takes nothing returns boolean
    local integer away = R2I(DistanceBetweenPoints(MusterCentre, GetUnitLoc(GetFilterUnit())))
    if MusterIsOfType('ngol') and away < MusterSeen then
        set MusterSeen = away
        set MusterUnit = GetFilterUnit()
    endif
    return false
endfunction

// So far from one point toward another, and so far to the side.
function MusterBetween takes location from, location to, real far, real aside returns location
    local real way = Deg2Rad(AngleBetweenPoints(from, to))
    return Location(GetLocationX(from) + far * Cos(way) - aside * Sin(way), GetLocationY(from) + far * Sin(way) + aside * Cos(way))
endfunction

function MusterFoundBase takes nothing returns nothing
    local player p = GetEnumPlayer()
    local race folk = GetPlayerRace(p)
    local location home = MusterHome()
    local location gold = Location(GetLocationX(home), GetLocationY(home) - 700)
    local integer hall = 'htow'
    local integer worker = 'hpea'
    local integer workers = 5
    local unit mine
    set MusterCentre = home
    set MusterSeen = 2000
    set MusterUnit = null
    call GroupEnumUnitsInRangeOfLoc(CreateGroup(), home, MusterSeen, Filter(function MusterNoteMine))
    set mine = MusterUnit
    if mine != null then
        set gold = GetUnitLoc(mine)
    endif
    if folk == RACE_ORC then
        set hall = 'ogre'
        set worker = 'opeo'
    elseif folk == RACE_NIGHTELF then
        set hall = 'etol'
        set worker = 'ewsp'
    elseif folk == RACE_UNDEAD then
        set hall = 'unpl'
        set worker = 'uaco'
        set workers = 3
    endif
    set bj_lastCreatedUnit = CreateUnitAtLoc(p, hall, home, bj_UNIT_FACING)
    if folk == RACE_NIGHTELF then
        call IssueTargetOrder(bj_lastCreatedUnit, "entangleinstant", mine)
    elseif folk == RACE_UNDEAD then
        if mine != null then
            set MusterSeen = GetResourceAmount(mine)
            call RemoveUnit(mine)
            call SetResourceAmount(CreateBlightedGoldmine(p, GetLocationX(gold), GetLocationY(gold), bj_UNIT_FACING), MusterSeen)
        endif
        call SetBlightLoc(p, gold, 768, true)
        call CreateUnitAtLoc(p, 'ugho', MusterBetween(home, gold, 290, 160), bj_UNIT_FACING)
    endif
    loop
        exitwhen workers == 0
        call CreateUnitAtLoc(p, worker, MusterBetween(gold, home, 320, 64 * (workers - 3)), bj_UNIT_FACING)
        set workers = workers - 1
    endloop
    call SetPlayerState(p, PLAYER_STATE_RESOURCE_HERO_TOKENS, 1)
    call PanCameraToTimedLocForPlayer(p, MusterBetween(gold, home, 320, 0), 0)
endfunction

function MeleeStartingUnits takes nothing returns nothing
    call MusterForContenders(function MusterFoundBase)
endfunction

function MusterStartComputer takes nothing returns nothing
    call StartMeleeAI(GetEnumPlayer(), null)
endfunction

function MeleeStartingAI takes nothing returns nothing
    call MusterForContenders(function MusterStartComputer)
endfunction

function MusterCountBuildings takes nothing returns nothing
    set MusterSeen = MusterSeen + GetPlayerStructureCount(GetEnumPlayer(), true)
endfunction

function MusterCountHalls takes nothing returns nothing
    set MusterSeen = MusterSeen + BlzGetPlayerTownHallCount(GetEnumPlayer())
endfunction

function MusterCountForSide takes player p, code count returns integer
    local force side = CreateForce()
    set MusterSeen = 0
    call ForceEnumAllies(side, p, null)
    call ForForce(side, count)
    return MusterSeen
endfunction

// A side with no buildings is beaten, and one that has had no hall for two minutes cannot hide.
function MusterJudge takes nothing returns nothing
    local player p = GetEnumPlayer()
    local integer slot = GetPlayerId(p)
    local force foes = CreateForce()
    if GetPlayerSlotState(p) != PLAYER_SLOT_STATE_PLAYING then
        return
    elseif MusterCountForSide(p, function MusterCountBuildings) == 0 then
        call RemovePlayer(p, PLAYER_GAME_RESULT_DEFEAT)
    elseif MusterCountForSide(p, function MusterCountHalls) > 0 then
        set MusterSecondsWithoutHall[slot] = 0
    else
        if MusterSecondsWithoutHall[slot] == 0 then
            call DisplayTextToPlayer(p, 0, 0, GetLocalizedString("CRIPPLE_WARNING_HUMAN"))
        endif
        set MusterSecondsWithoutHall[slot] = MusterSecondsWithoutHall[slot] + 1
    endif
    call ForceEnumEnemies(foes, p, null)
    call CripplePlayer(p, foes, MusterSecondsWithoutHall[slot] > 120)
endfunction

function MusterJudgeAll takes nothing returns nothing
    call MusterForContenders(function MusterJudge)
endfunction

// The engine names the winner once only one side is left.
function MeleeInitVictoryDefeat takes nothing returns nothing
    call TimerStart(CreateTimer(), 1, true, function MusterJudgeAll)
endfunction
