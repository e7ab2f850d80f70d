// Players, and what a map's `main` and `config` begin with.

function GetPlayersAll takes nothing returns force
    return bj_FORCE_ALL_PLAYERS
endfunction

function MusterPickPlayer takes nothing returns nothing
    if MusterTakesThePick() then
        set MusterPlayer = GetEnumPlayer()
    endif
endfunction

function ForcePickRandomPlayer takes force from returns player
    set MusterSeen = 0
    set MusterPlayer = null
    call ForForce(from, function MusterPickPlayer)
    return MusterPlayer
endfunction

function SetPlayerStateBJ takes player p, playerstate state, integer value returns nothing
    call SetPlayerState(p, state, value)
endfunction

function AdjustPlayerStateBJ takes integer more, player p, playerstate state returns nothing
    call SetPlayerState(p, state, GetPlayerState(p, state) + more)
endfunction

function SetPlayerFlagBJ takes playerstate state, boolean on, player p returns nothing
    call SetPlayerState(p, state, 0)
    if on then
        call SetPlayerState(p, state, 1)
    endif
endfunction

function SetPlayerTechResearchedSwap takes integer id, integer level, player p returns nothing
    call SetPlayerTechResearched(p, id, level)
endfunction

function SetPlayerTechMaxAllowedSwap takes integer id, integer most, player p returns nothing
    call SetPlayerTechMaxAllowed(p, id, most)
endfunction

function GetPlayerTechCountSimple takes integer id, player p returns integer
    return GetPlayerTechCount(p, id, true)
endfunction

function SetPlayerAllianceStateAllyBJ takes player from, player to, boolean on returns nothing
    local integer sort = GetHandleId(ALLIANCE_SHARED_SPELLS)
    loop
        call SetPlayerAlliance(from, to, ConvertAllianceType(sort), on)
        exitwhen sort == 0
        set sort = sort - 1
    endloop
endfunction

function SetPlayerAllianceStateVisionBJ takes player from, player to, boolean on returns nothing
    call SetPlayerAlliance(from, to, ALLIANCE_SHARED_VISION, on)
endfunction

function SetPlayerAllianceStateControlBJ takes player from, player to, boolean on returns nothing
    call SetPlayerAlliance(from, to, ALLIANCE_SHARED_CONTROL, on)
endfunction

function SetPlayerAllianceStateFullControlBJ takes player from, player to, boolean on returns nothing
    call SetPlayerAlliance(from, to, ALLIANCE_SHARED_ADVANCED_CONTROL, on)
endfunction

// 0 and 1 are foes, 2 to 5 allies, and 6 and 7 neutral. 1, 3 to 5 and 7 share their sight.
function SetPlayerAllianceStateBJ takes player from, player to, integer state returns nothing
    call SetPlayerAllianceStateAllyBJ(from, to, state >= 2 and state <= 5)
    call SetPlayerAlliance(from, to, ALLIANCE_PASSIVE, state >= 2)
    call SetPlayerAllianceStateVisionBJ(from, to, state != 0 and state != 2 and state != 6)
    call SetPlayerAllianceStateControlBJ(from, to, state == 4 or state == 5)
    call SetPlayerAllianceStateFullControlBJ(from, to, state == 5)
endfunction

function CustomVictoryBJ takes player p, boolean showsDialog, boolean showsScores returns nothing
    call RemovePlayer(p, PLAYER_GAME_RESULT_VICTORY)
endfunction

function CustomDefeatBJ takes player p, string why returns nothing
    call DisplayTextToPlayer(p, 0, 0, why)
    call RemovePlayer(p, PLAYER_GAME_RESULT_DEFEAT)
endfunction

// The game's library prepares things in these that this one does without.
function SetPlayerSlotAvailable takes player p, mapcontrol control returns nothing
endfunction

function InitGenericPlayerSlots takes nothing returns nothing
endfunction

function ConfigureNeutralVictim takes nothing returns nothing
endfunction

function DelayedSuspendDecayCreate takes nothing returns nothing
endfunction

function InitQueuedTriggers takes nothing returns nothing
endfunction

function InitRescuableBehaviorBJ takes nothing returns nothing
endfunction

function InitDNCSounds takes nothing returns nothing
endfunction


function DetectGameStarted takes nothing returns nothing
endfunction

function SetAmbientDaySound takes string label returns nothing
endfunction

function SetAmbientNightSound takes string label returns nothing
endfunction

// Research turns other units into these two, and until then neither can be trained.
function MusterBarRefits takes nothing returns nothing
    call SetPlayerTechMaxAllowed(GetEnumPlayer(), 'hrtt', 0)
    call SetPlayerTechMaxAllowed(GetEnumPlayer(), 'otbk', 0)
endfunction

function InitSummonableCaps takes nothing returns nothing
    call ForForce(bj_FORCE_ALL_PLAYERS, function MusterBarRefits)
endfunction

function InitBlizzard takes nothing returns nothing
    local integer slot = 0
    local integer people = 0
    loop
        exitwhen slot == bj_MAX_PLAYER_SLOTS
        set bj_FORCE_PLAYER[slot] = CreateForce()
        call ForceAddPlayer(bj_FORCE_PLAYER[slot], Player(slot))
        if GetPlayerController(Player(slot)) == MAP_CONTROL_USER and GetPlayerSlotState(Player(slot)) == PLAYER_SLOT_STATE_PLAYING then
            set people = people + 1
        endif
        set slot = slot + 1
    endloop
    set bj_isSinglePlayer = people == 1
    set bj_FORCE_ALL_PLAYERS = CreateForce()
    call ForceEnumPlayers(bj_FORCE_ALL_PLAYERS, null)
    call InitMapRects()
    call InitSummonableCaps()
endfunction
